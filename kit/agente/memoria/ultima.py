"""A última mudança que o agente fez na memória. Sem este arquivo, só se perde o desfazer."""

from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, ValidationError

from kit.base import disco
from kit.erros import ErroDoKit


class Mudanca(BaseModel):
    entraram: list[str] = []
    sairam: list[str] = []


class Ultima:
    def __init__(self, caminho: Path) -> None:
        self.caminho = caminho

    def ler(self) -> Mudanca:
        with suppress(ErroDoKit, ValidationError):
            return Mudanca.model_validate(disco.ler_json(self.caminho, padrao={}))
        return Mudanca()

    def anotar(self, mudanca: Mudanca) -> None:
        disco.gravar_json(self.caminho, mudanca.model_dump())

    def apagar(self, fato: str) -> None:
        """Um fato apagado de vez não pode ficar aqui."""
        mudanca = self.ler()
        if fato in mudanca.entraram + mudanca.sairam:
            self.caminho.unlink(missing_ok=True)
