"""Aula 7: um ciclo de melhoria, e uma busca melhor."""

from pathlib import Path
from typing import Any

from kit.avaliacao.medicao import Medicao, comparar
from kit.base.texto import palavras
from kit.curso.exercicios import (
    AindaNao,
    Funcao,
    SemVestigio,
    chamar,
    exigir,
    nos_exemplos,
    sem_quebrar,
)

FATOS = [
    "O nome da minha rua é Aroeira",
    "Meu tio se chama Osmar",
    "Minha tia se chama Neide",
    "Meu sítio fica em Cunha",
    "Corro no parque da Jaqueira",
    "O violão da sala é do Caetano",
    "Gosto de pastel de palmito",
]
BUSCAS = [  # a pergunta, o lugar do fato certo e o que ela põe à prova
    ("onde fica meu sítio", 3, "as mesmas palavras"),
    ("E o VIOLÃO?", 5, "maiúsculas e pontuação"),
    ("cade o sitio", 3, "a falta de acento"),
    ("onde costumo correr?", 4, "outra forma do verbo"),
    ("qual é o nome da minha tia?", 2, "as palavras que não dizem nada, e tio contra tia"),
    ("qual é o nome do meu tio?", 1, "tio contra tia"),
    ("qual é o meu signo?", None, "uma pergunta sem resposta"),
]
MUDANCAS = [
    (({"a": False, "b": True}, {"a": True, "b": True}), (["a"], [])),
    (({"a": True, "b": False}, {"b": False, "a": False}), ([], ["a"])),
    (
        ({"a": True, "b": False, "c": False}, {"a": False, "b": True, "c": True}),
        (["b", "c"], ["a"]),
    ),
    (({"a": False, "b": True}, {"a": False, "c": True}), ([], [])),
]


def e1(
    casa: Path,
    antes: Medicao | None,
    depois: Medicao | None,
    decisao: Any,
    o_que_mudou: Funcao | None = None,
) -> str:
    if o_que_mudou:
        nos_exemplos(o_que_mudou, MUDANCAS, lambda listas: [sorted(lista) for lista in listas])
    decisao = " ".join(palavras(str(decisao)))
    decidiu = decisao in ("manter", "desfazer")
    sem_mudanca = SemVestigio if decidiu else AindaNao
    if antes is None or depois is None:
        raise sem_mudanca("Faltam as duas medições. Faça a sua mudança, e ponha `mudei = True`.")
    mudanca = comparar(sem_quebrar(antes), sem_quebrar(depois))
    exigir(mudanca.em_comum >= 6, "Meça os dois agentes nos mesmos casos, pelo menos seis.")
    exigir(
        _enviado(antes) != _enviado(depois),
        "O modelo recebeu o mesmo nas duas. Você salvou a mudança?",
        sem_mudanca,
    )
    exigir(decidiu, f'A sua mudança {mudanca}. Decida: "manter" ou "desfazer".')
    saldo = len(mudanca.consertados) - len(mudanca.quebrados)
    exigir(
        saldo == 0 or (decisao == "manter") == (saldo > 0),
        f"A sua mudança {mudanca}. Reveja a decisão.",
    )
    return f"A sua mudança {mudanca}. Decisão: {decisao}."


def _enviado(medicao: Medicao) -> list[object]:
    return [
        troca.pedido for e in medicao.execucoes for c in e.conversas for troca in c.trocas or []
    ]


def e2(casa: Path, buscar: Funcao) -> str:
    for pergunta, lugar, prova in BUSCAS:
        certo = None if lugar is None else FATOS[lugar]
        for fatos in (FATOS[:], FATOS[::-1]):
            achado = chamar(buscar, pergunta, fatos)
            exigir(
                achado == certo,
                f"Para {pergunta!r} veio {achado!r}, e o certo é {certo!r} ({prova}).",
            )
    return f"A sua busca acertou as {len(BUSCAS)} perguntas, com os fatos em qualquer ordem."
