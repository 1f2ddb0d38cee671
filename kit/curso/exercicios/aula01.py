"""Aula 1: uma pergunta sua, e o objetivo do seu agente."""

from collections.abc import Callable
from pathlib import Path

from kit.curso import objetivo
from kit.curso.exercicios import exigir
from kit.modelo.trocas import observar


def e1(casa: Path, minha_pergunta: Callable[[], object]) -> str:
    with observar() as trocas:
        devolvido = minha_pergunta()
    exigir(trocas, "A função ainda não faz nenhuma pergunta ao modelo. Use `perguntar`.")
    pergunta = trocas[-1].pedido["messages"][-1]["content"]
    exigir(pergunta != "Qual é a capital do Brasil?", "Essa é a pergunta da aula. Faça uma sua.")
    exigir(devolvido == trocas[-1].texto, "Falta devolver o texto: `return perguntar(…)`.")
    return f"Você perguntou: {pergunta}\nO modelo respondeu: {devolvido}"


def e2(casa: Path) -> str:
    for titulo in ("O que ele faz", "O que ele não faz"):
        escrito = objetivo.secao(casa, titulo)
        exigir(
            len(escrito.split()) >= 3, f"Em objetivo.md, escreva uma frase embaixo de “{titulo}”."
        )
    return f"O seu agente tem um objetivo, e a meta de acertar {objetivo.meta(casa):.0%} dos casos."
