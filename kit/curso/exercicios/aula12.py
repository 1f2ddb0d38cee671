"""Aula 12: trechos com sobreposição, e um índice incremental."""

from pathlib import Path

from kit.curso.exercicios import AindaNao, Funcao, chamar, exigir, nos_exemplos
from kit.erros import Recusa

JANELAS = [
    ((list("ABCDE"), 3, 1), ["A B C", "C D E"]),
    ((list("ABCDEF"), 3, 1), ["A B C", "C D E", "E F"]),
    ((list("ABCDE"), 2, 0), ["A B", "C D", "E"]),
    ((list("ABCD"), 3, 2), ["A B C", "B C D"]),
    ((["A"], 3, 1), ["A"]),
    (([], 3, 1), []),
]


def e1(casa: Path, janelas: Funcao) -> str:
    nos_exemplos(janelas, JANELAS)
    return f"Os seus trechos saíram certos nos {len(JANELAS)} textos."


def e2(casa: Path, atualizar: Funcao) -> str:
    lidos: list[str] = []

    def ler(nome: str) -> list[str]:
        lidos.append(nome)
        if nome == "com-senha.pdf":
            raise Recusa("ele tem senha")
        return [f"hoje, em {nome}"]

    indice = {nome: (5, ["ontem"]) for nome in ("igual.txt", "mudou.txt", "apagado.txt")}
    indice["foto.pdf"] = (2, [])
    marcas = {"igual.txt": 5, "com-senha.pdf": 1, "mudou.txt": 4, "novo.txt": 1, "foto.pdf": 2}
    certo = {
        "igual.txt": (5, ["ontem"]),
        "novo.txt": (1, ["hoje, em novo.txt"]),
        "mudou.txt": (4, ["hoje, em mudou.txt"]),
        "com-senha.pdf": (1, []),
    }
    try:
        novo = chamar(atualizar, dict(indice), dict(marcas), ler)
    except Recusa:
        raise AindaNao("Um PDF com senha derrubou a atualização. Pegue a `Recusa`.") from None
    exigir(isinstance(novo, dict), f"Devolva o índice novo, um dicionário. Veio {novo!r}.")
    exigir("apagado.txt" not in novo, "apagado.txt não está em `marcas`, e continua no índice.")
    for nome in ("igual.txt", "foto.pdf"):
        exigir(nome not in lidos, f"{nome} foi lido de novo, e a marca dele não mudou.")
    for nome, par in certo.items():
        veio, antes = novo.get(nome), f"tinha {indice[nome]}" if nome in indice else "não estava"
        exigir(
            veio in (par, list(par)),
            f"{nome} {antes} no índice, e a marca de hoje é "
            f"{marcas[nome]}. Ficou {veio!r}, e o certo é {par!r}.",
        )
    return "O seu índice releu só o que mudou, esqueceu o apagado e sobreviveu ao PDF com senha."
