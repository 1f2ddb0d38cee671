"""O comando `agente`, que também serve de terminal para o agente.py do aluno."""

import argparse
import io
import json
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from functools import partial
from typing import TYPE_CHECKING, NoReturn

from kit.agente.sandbox.aprovacao import perguntar
from kit.base.texto import DE_CONTROLE, inofensivo, uma_linha
from kit.erros import ErroDoKit
from kit.modelo import espera

if TYPE_CHECKING:
    from kit.agente.agente import Agente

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


def no_terminal(agente: "Agente | None" = None, argumentos: list[str] | None = None) -> int:
    """Atende ao pedido da linha de comando ou, sem pedido, abre uma conversa."""
    leitor = Argumentos(
        prog="agente", description="O seu agente pessoal. A casa dele é a pasta atual."
    )
    leitor.add_argument("pedido", nargs="*", help="o que você quer; sem pedido, abre uma conversa")
    leitor.add_argument("--json", action="store_true", help="responde com um objeto JSON")
    leitor.add_argument(
        "--mcp", action="append", metavar="COMANDO", help="liga um servidor MCP; pode repetir"
    )
    opcoes = leitor.parse_intermixed_args(argumentos)

    def programa() -> int:
        from kit.agente.agente import Agente

        escolhido = agente or Agente(".", aprovar=perguntar)
        with ExitStack() as servidores:
            for comando in dict.fromkeys(opcoes.mcp or []):
                from kit.agente.mcp.ferramentas import com_servidor_mcp

                desligar_com_cuidado()
                servidores.enter_context(com_servidor_mcp(escolhido, comando))
            if opcoes.pedido:
                return _atender(escolhido, " ".join(opcoes.pedido), opcoes.json)
            return _conversar(escolhido, opcoes.json)

    return com_erros_curtos(programa)


@contextmanager
def rascunho() -> Iterator[Callable[[str], None] | None]:
    """Num terminal, mostra o fim do texto enquanto o modelo o escreve, e depois o apaga."""
    escrito: list[str] = []

    def ao_escrever(pedaco: str) -> None:
        escrito.append(pedaco)
        espera.mostrar(uma_linha("".join(escrito))[-78:])

    try:
        yield ao_escrever if sys.stderr.isatty() else None
    finally:
        espera.mostrar("")


def _atender(agente: "Agente", pedido: str, em_json: bool) -> int:
    with rascunho() as ao_escrever:
        resposta = agente.responder(pedido, None if em_json else print, ao_escrever=ao_escrever)
    for aviso in resposta.avisos:
        print(f"[aviso] {uma_linha(aviso)}", file=sys.stderr)
    if resposta.falhou:
        print(resposta.texto, file=sys.stderr)
    if em_json:
        objeto = {
            "resposta": resposta.texto,
            "rodadas": resposta.rodadas,
            "ferramentas": [asdict(chamada) for chamada in resposta.ferramentas],
            "segundos": round(resposta.segundos, 3),
            "tokens": resposta.tokens,
            "fatos": resposta.fatos,
            "citacao": resposta.citacao,
            "avisos": resposta.avisos,
        }
        print(json_para_o_terminal(objeto))
    elif not resposta.falhou:
        print(f"{resposta.texto}\n({resposta.rodadas} rodada(s))")
    return int(resposta.falhou)


def _conversar(agente: "Agente", em_json: bool) -> int:
    print("Converse com o seu agente. Para terminar, escreva sair.", file=sys.stderr)
    status = 0
    while True:
        print("você> ", end="", file=sys.stderr, flush=True)
        linha = sys.stdin.readline()
        if not linha or linha.strip().lower() == "sair":
            return status
        if linha.strip():
            status = com_erros_curtos(partial(_atender, agente, linha, em_json))


def main() -> int:
    return no_terminal()


if __name__ == "__main__":
    sys.exit(main())
