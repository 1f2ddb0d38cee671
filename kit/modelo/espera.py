"""Enquanto o modelo trabalha, mostra há quanto tempo estamos esperando."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

TALVEZ_FILA = 15  # segundos


def no_terminal(aviso: str) -> None:
    """Reescreve a última linha do terminal. Um aviso vazio a apaga."""
    if sys.stderr.isatty():
        print(f"\r{aviso:<79}\r", end="", file=sys.stderr, flush=True)


# As aulas trocam esta função por uma que escreve embaixo da célula.
mostrar: Callable[[str], None] = no_terminal


@contextmanager
def aguardando(ligado: bool = True) -> Iterator[None]:
    """Atualiza o aviso de espera uma vez por segundo, até o fim do `with`."""
    if not ligado:
        yield
        return
    acabou = threading.Event()
    inicio = time.monotonic()

    def contar() -> None:
        segundos = 0.0
        while not acabou.wait(1):
            segundos = time.monotonic() - inicio
            fila = " (num servidor compartilhado, há fila)" if segundos > TALVEZ_FILA else ""
            mostrar(f"esperando o modelo: {segundos:.0f} s{fila}")
        if segundos:
            mostrar("")

    contador = threading.Thread(target=contar, daemon=True)
    contador.start()
    try:
        yield
    finally:
        acabou.set()
        contador.join()
