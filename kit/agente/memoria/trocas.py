"""Que fato tomou o lugar de qual. Sem este arquivo, só se perde a ligação entre eles."""

from contextlib import suppress
from pathlib import Path

from kit.base import disco
from kit.base.texto import palavras
from kit.erros import ErroDoKit


class Trocas:
    """Um objeto JSON: cada fato antigo aponta para o que o substituiu."""

    def __init__(self, caminho: Path) -> None:
        self.caminho = caminho

    def ler(self) -> dict[str, str]:
        with suppress(ErroDoKit, AttributeError):
            pares = disco.ler_json(self.caminho, padrao={}).items()
            return {antigo: novo for antigo, novo in pares if isinstance(novo, str)}
        return {}

    def anotar(self, antigo: str, novo: str) -> None:
        trocas = {a: n for a, n in self.ler().items() if a != novo}  # o novo não é mais antigo
        disco.gravar_json(self.caminho, trocas | {antigo: novo})

    def apagar(self, fato: str) -> None:
        """Tira o fato do arquivo. Quem apontava para ele passa a apontar para o sucessor dele."""
        if trocas := self.ler():
            sucessor = trocas.pop(fato, "")
            ligadas = {a: sucessor if n == fato else n for a, n in trocas.items()}
            disco.gravar_json(self.caminho, {a: n for a, n in ligadas.items() if n})

    def sucessores(self, fato: str) -> list[str]:
        """As versões que vieram depois deste fato, em ordem."""
        return _seguir(self.ler(), fato)

    def anteriores(self, fato: str, antigos: list[str]) -> list[str]:
        """Os antigos que levam a este fato. Sem ligação anotada, vale começar do mesmo jeito."""
        trocas = self.ler()
        return [
            antigo
            for antigo in antigos
            if antigo != fato
            and (fato in _seguir(trocas, antigo) if antigo in trocas else _parecidos(antigo, fato))
        ]


def _seguir(trocas: dict[str, str], fato: str) -> list[str]:
    caminho = [fato]
    while caminho[-1] in trocas and trocas[caminho[-1]] not in caminho:
        caminho.append(trocas[caminho[-1]])
    return caminho[1:]


def _parecidos(um: str, outro: str) -> bool:
    estas, aquelas = palavras(um), palavras(outro)
    comeco = max(2, (min(len(estas), len(aquelas)) + 1) // 2)
    return estas[:comeco] == aquelas[:comeco]
