"""Aula 15: as chamadas de ferramenta no protocolo da OpenAI, e o custo com cache."""

import json
from pathlib import Path

from kit.curso.exercicios import Funcao, nos_exemplos
from kit.modelo.trocas import Json


def _com(*argumentos: str) -> Json:
    funcoes = [{"name": "lembrar", "arguments": texto} for texto in argumentos]
    chamadas = [{"id": f"c{n}", "type": "function", "function": f} for n, f in enumerate(funcoes)]
    return {"role": "assistant", "content": None, "tool_calls": chamadas}


GAITA = {"fato": "Toco gaita"}
LIDAS = [
    ((_com(json.dumps(GAITA)),), [("c0", "lembrar", GAITA)]),
    ((_com("{}", json.dumps(GAITA)),), [("c0", "lembrar", {}), ("c1", "lembrar", GAITA)]),
    (({"role": "assistant", "content": "Oi."},), []),
    (({"role": "assistant", "content": "Oi.", "tool_calls": None},), []),
    ((_com('{"fato": "Toco ga', "{}"),), [("c0", "lembrar", None), ("c1", "lembrar", {})]),
    ((_com('"Toco gaita"'),), [("c0", "lembrar", None)]),
]
PRECOS = {"entrada": 10, "cache": 1, "saida": 100}
CONTAS = [
    (([(["a", "b", "c"], 2)], PRECOS), 230),
    (([(["a", "b"], 0), (["a", "b", "c"], 1)], PRECOS), 132),
    (([(["a", "b", "c"], 0), (["x", "b", "c"], 0)], PRECOS), 60),
    (([(["a", "b", "c"], 0), (["a"], 0), (["a", "b"], 0)], PRECOS), 42),
    (([(["a"], 1), (["a"], 1)], {"entrada": 3, "cache": 2, "saida": 5}), 15),
    (([], PRECOS), 0),
]


def e1(casa: Path, ler_chamadas: Funcao) -> str:
    nos_exemplos(ler_chamadas, LIDAS, lambda chamadas: list(map(tuple, chamadas)))
    return f"A sua função leu as {len(LIDAS)} mensagens, até as que vieram tortas."


def e2(casa: Path, custo_com_cache: Funcao) -> str:
    nos_exemplos(custo_com_cache, CONTAS)
    return f"As {len(CONTAS)} contas bateram. Mudar o começo do prompt custa o prompt inteiro."
