"""As bibliotecas da parte 2. Quem faz só as dez primeiras aulas não as instala."""

from importlib.util import find_spec

from kit.erros import ErroDoKit


def faltam(*modulos: str) -> list[str]:
    return [modulo for modulo in modulos if find_spec(modulo) is None]


def exigir(*modulos: str) -> None:
    if ausentes := faltam(*modulos):
        raise ErroDoKit(
            f"Falta instalar {' e '.join(ausentes)}. Rode `curso preparar --parte2`, uma vez só."
        )
