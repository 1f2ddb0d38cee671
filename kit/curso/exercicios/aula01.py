"""Aula 1: uma pergunta sua, e o objetivo do seu agente."""

from pathlib import Path

from kit.base.texto import dobrar
from kit.curso import objetivo
from kit.curso.exercicios import Funcao, chamar, exigir
from kit.modelo.trocas import observar


def e1(casa: Path, minha_pergunta: Funcao) -> str:
    with observar() as trocas:
        devolvido = chamar(minha_pergunta)
    exigir(trocas, "A função ainda não faz nenhuma pergunta ao modelo. Use `perguntar`.")
    pergunta = trocas[-1].pedido["messages"][-1]["content"]
    exigir(pergunta != "Qual é a capital do Brasil?", "Essa é a pergunta da aula. Faça uma sua.")
    inteiro = isinstance(devolvido, str) and dobrar(trocas[-1].texto).strip() in dobrar(devolvido)
    exigir(inteiro, "Falta devolver o texto: `return perguntar(…)`.")
    return f"Você perguntou: {pergunta}\nO modelo respondeu: {devolvido}"


def e2(casa: Path) -> str:
    for titulo in ("O que ele faz", "O que ele não faz"):
        escrito = objetivo.secao(casa, titulo)
        exigir(
            len(escrito.split()) >= 3, f"Em objetivo.md, escreva uma frase embaixo de “{titulo}”."
        )
    return f"O seu agente tem um objetivo, e a meta de acertar {objetivo.meta(casa):.0%} dos casos."
