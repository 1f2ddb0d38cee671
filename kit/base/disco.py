"""Arquivos que não se perdem: um escritor por vez, e nunca um arquivo pela metade."""

import glob
import itertools
import json
import os
import re
import secrets
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from kit.base.texto import MB, ler_texto
from kit.erros import ErroDoKit

LIMITE = 64 * MB
# Uma vírgula depois do último item não engana ninguém. Um texto entre aspas fica como está.
VIRGULA_SOBRANDO = re.compile(r'("(?:\\.|[^"\\\n])*+"?)|,(?=\s*+[\]}])')


@contextmanager
def travado(arquivo: Path) -> Iterator[None]:
    """Dentro do `with`, nenhum outro processo do kit altera o arquivo."""
    from filelock import FileLock, Timeout  # só quem escreve paga por este import

    try:
        arquivo.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{arquivo.resolve()}.lock", timeout=60):
            for sobra in arquivo.parent.glob(f"{glob.escape(arquivo.stem)}.*rascunho"):
                sobra.unlink()  # de um programa que morreu no meio de uma gravação
            yield
    except Timeout:
        raise ErroDoKit(
            f"Outro programa está usando {arquivo.name} há um minuto. Feche-o e tente de novo."
        ) from None
    except OSError as erro:
        raise _nao_gravei(arquivo, erro) from None


def _nao_gravei(arquivo: Path, erro: OSError) -> ErroDoKit:
    return ErroDoKit(
        f"Não consegui gravar {arquivo.name} ({erro.strerror}); ele ficou como estava. "
        "Confira o espaço em disco, as permissões da pasta e se outro programa o mantém aberto."
    )


def gravar(arquivo: Path, conteudo: str | bytes) -> None:
    """Escreve num rascunho, espera o disco confirmar e só então o põe no lugar do arquivo.

    A troca de nomes é atômica: quem lê vê o arquivo antigo inteiro ou o novo inteiro.
    Para mudar um arquivo a partir do que ele tinha, leia e grave dentro de `travado`.
    """
    arquivo = arquivo.resolve()
    rascunho = arquivo.with_name(f"{arquivo.name}.{secrets.token_hex(4)}.rascunho")
    try:
        with open(rascunho, "wb") as saida:
            if arquivo.exists():
                shutil.copymode(arquivo, rascunho)
            saida.write(conteudo.encode() if isinstance(conteudo, str) else conteudo)
            saida.flush()
            os.fsync(saida.fileno())
        _trocar(rascunho, arquivo)
    except OSError as erro:
        raise _nao_gravei(arquivo, erro) from None
    finally:
        with suppress(OSError):
            rascunho.unlink()
    with suppress(OSError):  # o nome novo mora na pasta; o Windows não deixa sincronizá-la
        pasta = os.open(arquivo.parent, os.O_RDONLY)
        try:
            os.fsync(pasta)
        finally:
            os.close(pasta)


def _trocar(rascunho: Path, arquivo: Path) -> None:
    for _ in range(20):  # no Windows a troca falha enquanto alguém lê o arquivo
        with suppress(PermissionError):
            os.replace(rascunho, arquivo)
            return
        time.sleep(0.05)
    os.replace(rascunho, arquivo)


def copiar(origem: Path, destino: Path) -> None:
    """Uma cópia que chega inteira, ou não chega."""
    gravar(destino, origem.read_bytes())


def primeiro_livre(numerado: Callable[[int], Path]) -> Path:
    """O primeiro caminho da série, do 1 em diante, que ainda não existe."""
    return next(caminho for caminho in map(numerado, itertools.count(1)) if not caminho.exists())


def gravar_json(arquivo: Path, valor: Any) -> None:
    """Grava o valor com os acentos legíveis, para quem quiser editá-lo à mão."""
    texto = json.dumps(valor, ensure_ascii=False, indent=2) + "\n"
    if len(texto.encode()) > LIMITE:
        raise ErroDoKit(f"{arquivo.name} passaria de {LIMITE // MB} MB. Apague o que não usa.")
    gravar(arquivo, texto)


def ler_json(arquivo: Path, padrao: Any) -> Any:
    """O conteúdo do arquivo, ou o padrão se ele não existe ou está em branco."""
    texto = ler_texto(arquivo, LIMITE).rstrip() if arquivo.exists() else ""
    if not texto:
        return padrao
    try:
        with suppress(json.JSONDecodeError):
            return json.loads(texto)
        return json.loads(VIRGULA_SOBRANDO.sub(r"\1", texto))
    except json.JSONDecodeError as erro:
        problema = f"{arquivo.name}, linha {erro.lineno}: {_cura(erro)}"
    except (RecursionError, ValueError):
        problema = f"{arquivo.name}: há colchetes ou dígitos demais. Deixe só uma lista simples."
    raise ErroDoKit(f"{problema} O arquivo não foi alterado.")


def _cura(erro: json.JSONDecodeError) -> str:
    resto = erro.doc[erro.pos :]
    if re.match("[“”‘’']", resto):
        return 'troque as aspas curvas ou simples por aspas retas (").'
    if not resto or erro.msg.startswith("Unterminated"):
        return "o arquivo termina antes da hora. Feche as aspas e os colchetes que faltam."
    if erro.msg.startswith("Invalid control"):
        return "falta fechar as aspas no fim da linha."
    if "escape" in erro.msg:
        return "escreva cada barra invertida duas vezes (\\\\)."
    if "','" in erro.msg:
        return 'falta uma vírgula antes deste item, ou há aspas no meio dele (escreva \\").'
    return "isto não é JSON. Ponha cada texto entre aspas e separe os itens com uma vírgula."
