"""Quem corrige uma turma fica sabendo de cada conferência por um arquivo, e não pela tela."""

from pathlib import Path

from pydantic import BaseModel

from kit.base.texto import inofensivo
from kit.modelo import ambiente

DESTINO = "CURSO_REGISTRO"


class Conferencia(BaseModel):
    item: str  # como "2.E1"
    situacao: str
    detalhe: str
    partes: list[str]  # os argumentos que o conferidor recebeu por nome


def em_correcao() -> bool:
    """O professor não precisa das idas ao modelo que só mostram algo ao aluno."""
    return bool(ambiente.variavel(DESTINO))


def anotar(item: str, situacao: str, detalhe: str, partes: list[str]) -> None:
    if destino := ambiente.variavel(DESTINO):
        feita = Conferencia(
            item=item, situacao=situacao, detalhe=inofensivo(detalhe), partes=partes
        )
        with open(destino, "a", encoding="utf-8") as arquivo:
            print(feita.model_dump_json(), file=arquivo)


def ler(arquivo: Path) -> list[Conferencia]:
    linhas = arquivo.read_bytes().splitlines() if arquivo.exists() else []
    return [Conferencia.model_validate_json(linha) for linha in linhas]
