"""Quantos tokens um texto custa. O Ollama não tem como perguntar, então estimamos."""

import math
import re

POR_MENSAGEM = 5  # as marcas de começo e de fim que o molde do modelo acrescenta
LETRAS_POR_TOKEN = 3.0
AVULSOS = re.compile(r"[^A-Za-z ]")  # algarismos, sinais e acentos custam um token cada


def estimar(texto: str) -> int:
    """Uma estimativa local, sem consultar o modelo. Tende a sobrar, e não a faltar."""
    avulsos = len(AVULSOS.findall(texto))
    exoticos = len(texto.encode(errors="replace")) - len(texto.encode("latin-1", errors="replace"))
    return math.ceil((len(texto) - avulsos) / LETRAS_POR_TOKEN + avulsos * 0.8 + exoticos * 0.4)


class Regua:
    """Uma estimativa que aprende com as contagens do servidor."""

    def __init__(self, fator: float = 1.0) -> None:
        self.fator = fator

    def corrigir(self, estimados: int) -> int:
        return math.ceil(estimados * self.fator)

    def calibrar(self, estimados: int, contados: int) -> None:
        """O servidor contou `contados` num pedido que `estimar` avaliou em `estimados`."""
        if estimados and contados:
            self.fator = min(4.0, max(0.4, contados / estimados))

    def desconfiar(self) -> None:
        """O servidor recusou um pedido que parecia caber: a régua estava curta."""
        self.fator *= 1.3
