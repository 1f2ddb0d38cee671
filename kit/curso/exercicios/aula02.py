"""Aula 2: sortear respostas, e carregar a conversa."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from kit.curso.exercicios import exigir
from kit.modelo.trocas import Json, observar


def e1(casa: Path, sortear: Callable[..., str], temperatura: Any, sementes: Any) -> str:
    exigir(len(set(sementes)) == 2, "Ponha dois números diferentes em `sementes`.")
    exigir(temperatura > 0, "Com temperatura 0 não há sorteio, e a semente não muda nada.")
    with observar() as trocas:
        for semente in sementes:
            sortear(temperatura, semente)
    uma, outra = (troca.texto for troca in trocas)
    exigir(uma != outra, f"As duas deram “{uma}”. Tente outra semente ou uma temperatura maior.")
    return f"Semente {sementes[0]}: {uma}\nSemente {sementes[1]}: {outra}"


def e2(casa: Path, conversar: Callable[..., object]) -> str:
    enviados: list[list[Json]] = []

    def modelo_de_mentira(mensagens: list[Json]) -> str:
        enviados.append([dict(mensagem) for mensagem in mensagens])
        return f"resposta {len(enviados)}"

    historico: list[Json] = []
    devolvidas = [conversar(historico, pedido, modelo_de_mentira) for pedido in ("um", "dois")]
    exigir(len(enviados) == 2, "Chame `perguntar` exatamente uma vez a cada pedido.")
    falas = [(mensagem["role"], mensagem["content"]) for mensagem in enviados[1]]
    exigir(("user", "um") in falas, "No segundo pedido, o modelo não recebeu o primeiro.")
    exigir(
        ("assistant", "resposta 1") in falas, "Falta guardar a resposta, com o papel `assistant`."
    )
    sem_sistema = [fala for fala in falas if fala[0] != "system"]
    esperadas = [("user", "um"), ("assistant", "resposta 1"), ("user", "dois")]
    exigir(sem_sistema == esperadas, f"A ordem devia ser {esperadas}, e foi {sem_sistema}.")
    exigir(devolvidas == ["resposta 1", "resposta 2"], "Falta devolver a resposta, com `return`.")
    return "No segundo pedido, o modelo recebeu a conversa inteira, na ordem."
