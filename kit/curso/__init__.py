"""O que cerca as aulas: o comando `curso`, os exercícios, os quizzes e o progresso."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kit.curso.aula import Aula


def abrir_aula(numero: int, solucao: bool = False) -> "Aula":
    """Confere o modelo e muda para uma casa descartável. É a primeira célula de toda aula."""
    from kit.curso.aula import abrir  # o comando `curso` não precisa carregar o IPython

    return abrir(numero, solucao)
