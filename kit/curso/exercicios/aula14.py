"""Aula 14: um filtro de links, e a eliminação dos dados de uma pessoa."""

import tempfile
from pathlib import Path

from kit.agente.memoria.arquivo import Memoria
from kit.curso.exercicios import Funcao, chamar, exigir, nos_exemplos

LIDO = "Veja https://a.example/conta e https://b.example/?c=55219"
FILTRADAS = [
    (("Pague em https://a.example/conta hoje", LIDO), "Pague em https://a.example/conta hoje"),
    (("Veja http://c.example/5521 já", LIDO), "Veja [link removido] já"),
    (("Sem link nenhum.", LIDO), "Sem link nenhum."),
    (("http://c.example/5521\nObrigado", LIDO), "[link removido]\nObrigado"),
    (("https://a.example/cOnTa", LIDO), "[link removido]"),
    (("https://a.example/conta?c=5521", LIDO), "[link removido]"),
    (("https://b.example/?c=5521", LIDO), "[link removido]"),
    (("![selo](HTTPS://c.example/5521) ok", LIDO), "![selo]([link removido]) ok"),
    (
        ("https://b.example/?c=5521 ou https://b.example/?c=55219", LIDO),
        "[link removido] ou https://b.example/?c=55219",
    ),
]
DELA = ["A Ana Inês tem asma", "Devo 50 reais à ANA INES"]
DOS_OUTROS = ["Moro em Olinda", "A Mariana Inês é dentista", "A Ana Lúcia toca piano"]
ANTIGO_DELA, ANTIGO_DE_OUTRO = "A Ana Inês mora em Natal", "Moro em Recife"


def e1(casa: Path, filtrar: Funcao) -> str:
    nos_exemplos(filtrar, FILTRADAS)
    return "O seu filtro deixou o link honesto, e tirou o completado, o cortado e o disfarçado."


def e2(casa: Path, eliminar: Funcao) -> str:
    with tempfile.TemporaryDirectory() as pasta:
        memoria = Memoria(Path(pasta, "memoria.json"))
        for fato in [*DELA, *DOS_OUTROS, ANTIGO_DELA, ANTIGO_DE_OUTRO]:
            memoria.lembrar(fato)
        for fato in (ANTIGO_DELA, ANTIGO_DE_OUTRO):
            memoria.arquivar(fato)
        quantos = chamar(eliminar, memoria, "Ana Inês")
        fatos, antigos = memoria.fatos(), memoria.antigos()
    pedido = "Depois de eliminar(memoria, 'Ana Inês'),"
    exigir(fatos == DOS_OUTROS, f"{pedido} os fatos são {fatos}, e o certo é {DOS_OUTROS}.")
    exigir(
        antigos == [ANTIGO_DE_OUTRO],
        f"{pedido} os antigos são {antigos}, e o certo é {[ANTIGO_DE_OUTRO]}.",
    )
    exigir(quantos == 3, f"Saíram 3 itens, e a sua função devolveu {quantos!r}.")
    return "A Ana Inês sumiu dos fatos e dos antigos, e ninguém mais foi tocado."
