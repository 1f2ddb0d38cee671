"""Ouvir o que o kit anota nos registros (logs) dele."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def escutar(nome: str) -> Iterator[list[str]]:
    """Junta numa lista as mensagens que um registro recebe dentro do `with`."""
    registro, mensagens = logging.getLogger(nome), []

    def anotar(entrada: logging.LogRecord) -> bool:
        mensagens.append(entrada.getMessage())
        return True

    registro.setLevel(logging.INFO)
    registro.addFilter(anotar)
    try:
        yield mensagens
    finally:
        registro.removeFilter(anotar)
