"""Sob o nbval, as aulas rodam no modo gravado e numa casa descartável.

O pytest carrega este plugin sozinho, e por isso ele não importa nada pesado.
"""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from kit.modelo import ambiente

if TYPE_CHECKING:
    import pytest

CASA_DESCARTAVEL = "CURSO_CASA_DESCARTAVEL"


def pytest_addoption(parser: "pytest.Parser") -> None:
    ajuda = "roda as aulas no modelo de verdade; as saídas não são comparadas, só os erros contam"
    parser.addoption("--ao-vivo", action="store_true", help=ajuda)


def pytest_configure(config: "pytest.Config") -> None:
    opcoes = config.option
    if not (getattr(opcoes, "nbval", False) or getattr(opcoes, "nbval_lax", False)):
        return
    os.environ[CASA_DESCARTAVEL] = "1"
    ambiente.escolher_modo("vivo" if opcoes.ao_vivo else "gravado")
    if not opcoes.nbval_kernel_name:
        opcoes.nbval_current_env = True
    if opcoes.ao_vivo:
        opcoes.nbval, opcoes.nbval_lax = False, True


def pytest_ignore_collect(collection_path: Path) -> bool | None:
    """As cópias que `curso restaurar` guarda são do aluno, e não do curso."""
    return True if ".minha-copia" in collection_path.name else None


def pytest_collection_modifyitems(items: "list[pytest.Item]") -> None:
    import pytest

    from kit.curso.indice import sem_bibliotecas

    cadernos = {item.path for item in items if item.path.suffix == ".ipynb"}
    pulados = set(filter(sem_bibliotecas, cadernos))
    for item in (item for item in items if item.path in pulados):
        item.add_marker(pytest.mark.skip(reason="falta rodar `curso preparar --parte2`"))
