"""O que o aluno já fez. Só um exercício conferido ou uma resposta certa no quiz marca algo."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from kit.base import disco
from kit.base.validacao import explicar
from kit.curso.indice import AULAS, EXERCICIOS, OBRIGATORIAS
from kit.erros import ErroDoKit

QUESTOES = ("Q1", "Q2", "Q3")


class Progresso(BaseModel):
    """O conteúdo de progresso.json: para cada aula, os itens feitos, como "E1" e "Q3"."""

    formato: Literal[1] = 1
    aulas: dict[int, list[str]] = {}

    def faltam(self, aula: int) -> list[str]:
        return [item for item in EXERCICIOS + QUESTOES if item not in self.aulas.get(aula, [])]

    def linhas(self) -> list[tuple[str, str, str, str]]:
        """Para cada aula: o título, o E1, o E2 e o quiz."""
        return [
            (
                f"{'·' if faltam else '✓'} {numero}. {aula['titulo']}",
                "–" if "E1" in faltam else "feito",
                "–" if "E2" in faltam else "feito",
                f"{sum(questao not in faltam for questao in QUESTOES)} de 3",
            )
            for numero, aula in AULAS.items()
            for faltam in [self.faltam(numero)]
        ]

    def proximo_passo(self) -> str:
        for numero in OBRIGATORIAS:
            if faltam := self.faltam(numero):
                item = faltam[0] if faltam[0] in EXERCICIOS else "quiz"
                return f"Próximo passo: aula {numero} ({AULAS[numero]['titulo']}), {item}."
        return "Você terminou o curso."


def ler(casa: Path) -> Progresso:
    try:
        return Progresso.model_validate(disco.ler_json(casa / "progresso.json", padrao={}))
    except ValidationError as erro:
        raise ErroDoKit(
            f"Em progresso.json, {explicar(erro)}. Corrija ou apague o arquivo."
        ) from None


def marcar(casa: Path, aula: int, item: str) -> None:
    with disco.travado(casa / "progresso.json"):
        progresso = ler(casa)
        progresso.aulas[aula] = sorted({*progresso.aulas.get(aula, []), item})
        disco.gravar_json(casa / "progresso.json", progresso.model_dump(mode="json"))
