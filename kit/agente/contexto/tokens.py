"""Quantos tokens um texto custa. O Ollama não tem como perguntar, então estimamos."""

import math
import re

POR_MENSAGEM = 5  # as marcas de começo e de fim que o molde do modelo acrescenta
PESOS = [  # quantos tokens custa cada um, em média, em português, no modelo de referência
    (re.compile(r"[^\W\d]+"), 0.33),  # uma palavra
    (re.compile(r"[A-Za-z]"), 0.19),  # uma letra
    (re.compile(r"[À-ÿ]"), 0.7),  # uma letra com acento
    (re.compile(r"[^A-Za-zÀ-ÿ ]"), 0.8),  # um algarismo, um sinal, uma quebra de linha
    (re.compile(r"[^\x00-\u206f]"), 1.0),  # a mais, por um emoji ou um ideograma
]


def estimar(texto: str) -> int:
    """Uma estimativa local, sem consultar o modelo."""
    return math.ceil(sum(peso * len(padrao.findall(texto)) for padrao, peso in PESOS))


class Regua:
    """Uma estimativa que aprende com as contagens do servidor."""

    def __init__(self, fator: float = 1.0) -> None:
        self.fator = fator

    def corrigir(self, estimados: int) -> int:
        return math.ceil(estimados * self.fator)

    def calibrar(self, estimados: int, contados: int) -> None:
        """O servidor contou `contados` num pedido que `estimar` avaliou em `estimados`."""
        # Uma contagem baixa demais é de um servidor que não conta o que estava em cache.
        if estimados and contados >= 0.4 * estimados:
            self.fator = min(4.0, contados / estimados)

    def desconfiar(self) -> None:
        """O servidor recusou um pedido que parecia caber: a régua estava curta."""
        self.fator *= 1.3
