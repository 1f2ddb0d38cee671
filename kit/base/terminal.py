"""O que os comandos `agente` e `curso` têm em comum: ajuda em português e erros curtos."""

import argparse
import io
import json
import os
import signal
import sys
from collections.abc import Callable
from typing import NoReturn

from kit.base.texto import DE_CONTROLE, inofensivo, uma_linha
from kit.erros import ErroDoKit

TRADUCOES = {
    "usage: ": "uso: ",
    "positional arguments": "argumentos",
    "options:": "opções:",
    "show this help message and exit": "mostra esta ajuda",
    "unrecognized arguments": "não conheço",
    "the following arguments are required": "falta",
    "invalid choice": "não conheço",
    "choose from": "escolha entre",
    "expected one argument": "falta o valor",
    "not allowed with argument": "não combina com",
    "invalid ": "valor inválido para ",
    " value:": ":",
    "argument ": "",
}


class Argumentos(argparse.ArgumentParser):
    """O argparse, em português."""

    def format_help(self) -> str:
        return _traduzir(super().format_help())

    def error(self, message: str) -> NoReturn:
        self.exit(2, _traduzir(f"{self.format_usage()}{self.prog}: {uma_linha(message)}\n"))


def _traduzir(texto: str) -> str:
    for ingles, portugues in TRADUCOES.items():
        texto = texto.replace(ingles, portugues)
    return texto


def com_erros_curtos(programa: Callable[[], int]) -> int:
    """Roda um comando: um erro esperado vira uma mensagem e o status 1."""
    for saida in (sys.stdout, sys.stderr):
        if isinstance(saida, io.TextIOWrapper):  # no Windows, um emoji derrubaria o print
            saida.reconfigure(errors="replace")
    try:
        status = programa()
        sys.stdout.flush()
        return status
    except ErroDoKit as erro:
        print(inofensivo(str(erro)), file=sys.stderr)
        return 1
    except BrokenPipeError:  # quem lia a saída, como um `head -1`, já tem o que queria
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(0)
    except KeyboardInterrupt:
        print("\nInterrompido. Os seus arquivos estão inteiros.", file=sys.stderr)
        return 130


def desligar_com_cuidado() -> None:
    """Fechar o terminal vale como um Ctrl-C, para que o que ligamos seja desligado."""
    for nome in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, nome) and signal.getsignal(getattr(signal, nome)) is signal.SIG_DFL:
            signal.signal(getattr(signal, nome), signal.default_int_handler)


def json_para_o_terminal(objeto: object, recuo: int | None = None) -> str:
    """Com os acentos legíveis, se o terminal os tem, e sem nenhum caractere que o comande."""
    texto = json.dumps(objeto, indent=recuo, ensure_ascii=sys.stdout.encoding.lower() != "utf-8")
    return DE_CONTROLE.sub(lambda achado: f"\\u{ord(achado[0]):04x}", texto)


def como_programa(responder: Callable[..., tuple[str, int]]) -> int:
    """O terminal dos agentes das aulas: atende ao pedido da linha de comando."""
    if len(sys.argv) < 2:
        print('uso: python3 agente.py "pedido"', file=sys.stderr)
        return 2

    def mostrar(texto: str) -> None:
        print(inofensivo(texto))

    def programa() -> int:
        resposta, rodadas = responder(" ".join(sys.argv[1:]), mostrar)
        mostrar(f"{resposta}\n({rodadas} rodada(s))")
        return 0

    return com_erros_curtos(programa)
