"""O roteador: um classificador, treinado com exemplos, que diz de que tipo é cada mensagem."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from kit.agente.rastro import Chances
from kit.base.texto import dobrar

Numeros = NDArray[np.float32]


def pistas(mensagem: str) -> set[str]:
    """As palavras da mensagem, os pares de vizinhas e os pedaços de quatro letras."""
    palavras = ["^", *re.findall(r'\w+|[?!:,."]', dobrar(mensagem)), "$"]
    achadas = set(palavras)
    for uma, outra in pairwise(palavras):
        achadas.add(f"{uma} {outra}")
    for palavra in palavras:
        cercada = f"<{palavra}>"
        for inicio in range(len(cercada) - 3):
            achadas.add(cercada[inicio : inicio + 4])
    return achadas


def em_numeros(mensagem: str, vetor: Sequence[float], colunas: dict[str, int]) -> Numeros:
    """Uma coluna para cada pista conhecida e, depois delas, o vetor de significado."""
    numeros = np.zeros(len(colunas), np.float32)
    achadas = pistas(mensagem)
    for pista in achadas & colunas.keys():
        numeros[colunas[pista]] = len(achadas) ** -0.5  # ou a mensagem comprida pesaria mais
    return np.concatenate([numeros, 0.6 * np.array(vetor, np.float32)])


@dataclass(frozen=True)
class Roteador:
    """O que o treino aprendeu: quanto cada coluna pesa a favor de cada tipo."""

    tipos: list[str]
    colunas: dict[str, int]
    pesos: Numeros
    bases: Numeros

    def chances(self, mensagem: str, vetor: Sequence[float] = ()) -> Chances:
        """A probabilidade de cada tipo. Juntas, elas somam 1."""
        pontos = self.pesos @ em_numeros(mensagem, vetor, self.colunas) + self.bases
        forcas = np.exp(pontos)
        fracoes = forcas / forcas.sum()
        return dict(zip(self.tipos, fracoes.tolist(), strict=True))
