"""Aula 0: percorrer uma lista de dicionários, e ler um JSON que pode vir errado."""

from pathlib import Path

from kit.curso.exercicios import Funcao, nos_exemplos

CONVERSA = [
    {"role": "user", "content": "oi"},
    {"role": "assistant", "content": "Olá!"},
    {"role": "user", "content": "tchau"},
]
FALAS = [
    ((CONVERSA, "user"), ["oi", "tchau"]),
    ((CONVERSA, "assistant"), ["Olá!"]),
    ((CONVERSA, "system"), []),
    (([], "user"), []),
]
CAMPOS = [
    (('{"nome": "Thor", "idade": 3}', "nome"), "Thor"),
    (('{"nome": "Thor", "idade": 3}', "idade"), 3),
    (('{"nome": "Thor"}', "raça"), None),
    (('{"filhotes": 0}', "filhotes"), 0),
    (('{"nome": "Th', "nome"), None),
    (("Claro! Aqui está.", "nome"), None),
]


def e1(casa: Path, falas_de: Funcao) -> str:
    nos_exemplos(falas_de, FALAS)
    return "A sua função separa as falas de cada papel, na ordem."


def e2(casa: Path, campo: Funcao) -> str:
    nos_exemplos(campo, CAMPOS)
    return "A sua função lê o campo, e não quebra com um texto que não é JSON."
