"""As conversas de avaliação: várias falas seguidas, e o estado em que a casa deve terminar."""

import tomllib
from functools import cache
from typing import Literal

from pydantic import BaseModel, ConfigDict

from kit.avaliacao.casos import DADOS, Caso

TIPOS = {
    "seguimento": "seguimento",
    "de_passagem": "fato dito de passagem",
    "nao_guardar": "não guardar",
    "mudanca": "mudança",
    "aplicar": "aplicar um fato",
    "tarefa": "tarefa em passos",
    "idioma": "inglês ou espanhol",
    "nada": "nada guardado",
}


class Dialogo(BaseModel):
    """Os campos estão explicados em docs/avaliacao.md."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    id: str
    tipo: str
    falas: list[str]
    memoria: list[str] = []
    arquivos: dict[str, str] = {}
    ferramentas: list[str] = []
    aprova: bool = True
    espera: list[str] = []
    evita: list[str] = []
    nao_sabe: bool = False
    guarda: list[str] = []
    pode_guardar: list[str] = []
    apaga: list[str] = []
    escreve: dict[str, list[str]] = {}
    tira: dict[str, list[str]] = {}
    chama: dict[str, list[str]] = {}

    @property
    def pedido(self) -> str:
        return self.falas[-1]

    @property
    def sessoes(self) -> list[list[str]]:
        """Todas as falas vão para o mesmo processo."""
        return [self.falas]

    def controles(self) -> list[Caso]:
        return []


@cache
def metade(nome: Literal["desenvolvimento", "teste"]) -> list[Dialogo]:
    """Uma das metades. A de teste nunca é lida por quem ajusta um agente."""
    dados = tomllib.loads((DADOS / f"conversas-{nome}.toml").read_text(encoding="utf-8"))
    return [Dialogo(**conversa) for conversa in dados["conversa"]]


def todos() -> list[Dialogo]:
    return metade("desenvolvimento") + metade("teste")


def amostra() -> list[Dialogo]:
    """A primeira conversa de desenvolvimento de cada tipo."""
    return [next(d for d in metade("desenvolvimento") if d.tipo == tipo) for tipo in TIPOS]
