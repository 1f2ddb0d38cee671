"""Pedir a aprovação do dono: no terminal, numa célula do Jupyter ou num painel."""

import os
import select
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from kit.agente.sandbox.pasta import Aprovar
from kit.base.texto import inofensivo

_substituta: ContextVar[Aprovar | None] = ContextVar("aprovar", default=None)


def perguntar(pergunta: str) -> bool:
    """Só "s" ou "sim" aprovam. Sem ninguém para responder, a resposta é não."""
    if substituta := _substituta.get():
        return substituta(pergunta)
    saida = sys.stdout if "ipykernel" in sys.modules else sys.stderr
    print(f"{inofensivo(pergunta)} [s/N] ", end="", file=saida, flush=True)
    try:
        if _entrada_muda():
            raise EOFError
        return input().strip().lower() in ("s", "sim")
    except (EOFError, NotImplementedError, OSError, RuntimeError, ValueError):
        print("não (ninguém respondeu)", file=saida)
        return False


@contextmanager
def aprovando_com(aprovar: Aprovar) -> Iterator[None]:
    """Dentro do `with`, `perguntar` usa esta função. É assim que um painel põe os seus botões."""
    ficha = _substituta.set(aprovar)
    try:
        yield
    finally:
        _substituta.reset(ficha)


def _entrada_muda() -> bool:
    """Outro programa abriu a nossa entrada e não escreve nela: esperar seria travar."""
    if (
        os.name != "posix"
        or "ipykernel" in sys.modules
        or not sys.stdin
        or sys.stdin is not sys.__stdin__
    ):
        return False
    return not os.isatty(0) and not select.select([0], [], [], 2)[0]
