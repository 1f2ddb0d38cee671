"""As aulas, os arquivos delas e os quizzes."""

import tomllib
from pathlib import Path
from typing import Any

from kit.base import opcionais
from kit.erros import ErroDoKit

AULAS: dict[int, dict[str, Any]] = dict(
    enumerate(tomllib.loads(Path(__file__).with_name("aulas.toml").read_text("utf-8"))["aula"])
)
OBRIGATORIAS = [numero for numero, aula in AULAS.items() if not aula.get("opcional")]
EXERCICIOS = ("E1", "E2")


def caderno(raiz: Path, numero: int, pasta: str = "aulas") -> Path:
    """O notebook de uma aula, ou da solução dela."""
    return raiz / pasta / f"{numero:02d}_{AULAS[numero]['arquivo']}.ipynb"


def cadernos(raiz: Path, numeros: list[int] | None = None) -> list[Path]:
    return [caderno(raiz, n, pasta) for n in numeros or AULAS for pasta in ("aulas", "solucoes")]


def sem_bibliotecas(arquivo: Path) -> bool:
    """Este é o notebook de uma aula da parte 2 que ainda não foi instalada?"""
    aulas = (aula for n, aula in AULAS.items() if caderno(Path(), n).name == arquivo.name)
    return any(opcionais.faltam(*aula.get("bibliotecas", [])) for aula in aulas)


def casa_atual() -> Path:
    """A pasta atual; de dentro de aulas/ ou de solucoes/, a de cima."""
    aqui = Path.cwd()
    return aqui.parent if aqui.name in ("aulas", "solucoes") else aqui


def raiz_do_curso() -> Path:
    if not (casa_atual() / "aulas").is_dir():
        raise ErroDoKit(
            "Esta pasta não tem as aulas. Entre na pasta do curso, ou crie uma com "
            "`curso copiar DESTINO`."
        )
    return casa_atual()
