"""Enquanto o modelo trabalha, mostra há quanto tempo estamos esperando."""

import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")
TALVEZ_FILA = 15  # segundos
BARRA = "|{bar:20}| {n} de {total}, tempo restante: {remaining}"


def no_terminal(aviso: str) -> None:
    """Reescreve a última linha do terminal. Um aviso vazio a apaga."""
    if sys.stderr.isatty():
        print(f"\r{aviso:<79}\r", end="", file=sys.stderr, flush=True)


# Onde os avisos aparecem. Uma aula acrescenta a sua, que escreve embaixo da célula.
telas: list[Callable[[str], None]] = [no_terminal]


def mostrar(aviso: str) -> None:
    for tela in telas:
        tela(aviso)


def com_progresso(itens: Sequence[T]) -> Iterator[T]:
    """Entrega os itens um a um, mostrando quantos faltam."""
    from tqdm import tqdm  # o comando `agente` não mostra barras, e abre mais depressa sem ele

    inicio = time.monotonic()
    try:
        for feitos, item in enumerate(itens):
            segundos = time.monotonic() - inicio
            # O tqdm só desenha. Se ele mesmo escrevesse, a barra ficaria no notebook salvo.
            mostrar(tqdm.format_meter(feitos, len(itens), segundos, bar_format=BARRA))
            yield item
    finally:
        mostrar("")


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
