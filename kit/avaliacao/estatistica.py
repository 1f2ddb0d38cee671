"""Quanto confiar num placar, e quando uma diferença entre dois placares é só sorte."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import comb, sqrt
from typing import Self

from kit.base.texto import decimal

Z = 1.959964  # 95% de confiança


def wilson(acertos: int, total: int) -> tuple[float, float]:
    """O intervalo de Wilson: as taxas de acerto compatíveis com o placar."""
    if total == 0:
        return 0.0, 1.0
    centro = (acertos + Z**2 / 2) / (total + Z**2)
    margem = Z * sqrt(acertos * (total - acertos) / total + Z**2 / 4) / (total + Z**2)
    return max(0.0, centro - margem), min(1.0, centro + margem)


def mcnemar(consertou: int, quebrou: int) -> float:
    """A chance de um desequilíbrio como este, ou maior, se a mudança fosse um cara ou coroa."""
    mudaram = consertou + quebrou
    cauda = sum(comb(mudaram, k) for k in range(min(consertou, quebrou) + 1))
    return min(1.0, 2 * cauda / (1 << mudaram))


@dataclass(frozen=True)
class Placar:
    """Tantos acertos em tantos casos."""

    acertos: int
    total: int

    @classmethod
    def de(cls, resultados: Iterable[bool | None]) -> Self:
        """Conta os resultados conhecidos; None fica de fora."""
        conhecidos = [resultado for resultado in resultados if resultado is not None]
        return cls(sum(conhecidos), len(conhecidos))

    @property
    def taxa(self) -> float:
        return self.acertos / self.total if self.total else 0.0

    @property
    def intervalo(self) -> tuple[float, float]:
        return wilson(self.acertos, self.total)

    def __repr__(self) -> str:
        if not self.total:
            return "desconhecido"
        baixo, alto = self.intervalo
        return f"{self.acertos} de {self.total} ({self.taxa:.0%}; entre {baixo:.0%} e {alto:.0%})"


@dataclass(frozen=True)
class Comparacao:
    """Duas medições, caso a caso."""

    consertados: list[str]
    quebrados: list[str]
    em_comum: int

    @property
    def p(self) -> float:
        return mcnemar(len(self.consertados), len(self.quebrados))

    def __repr__(self) -> str:
        p = "p < 0,001" if self.p < 0.001 else f"p = {decimal(self.p, 3)}"
        leitura = "dificilmente é sorte" if self.p < 0.05 else "pode ser sorte"
        return (
            f"consertou {len(self.consertados)}, quebrou {len(self.quebrados)}, "
            f"em {self.em_comum} casos ({p}: {leitura})"
        )
