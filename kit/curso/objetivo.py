"""Lê o objetivo.md que o aluno escreve na aula 1."""

import re
from pathlib import Path

from kit.base.texto import dobrar, ler_texto
from kit.erros import ErroDoKit


def texto(casa: Path) -> str:
    if not (casa / "objetivo.md").exists():
        raise ErroDoKit("Falta o objetivo.md. Ele é escrito no E2 da aula 1.")
    return re.sub(r"<!--.*?-->", "", ler_texto(casa / "objetivo.md"), flags=re.DOTALL)


def secao(casa: Path, titulo: str) -> str:
    """O que está escrito embaixo de um título."""
    achado = re.search(
        rf"^[# ]*{dobrar(titulo)}\b[ :]*(.*?)(?=^ *#|^\W*meta\b|\Z)",
        dobrar(texto(casa)),
        re.M | re.S,
    )
    return achado[1].strip() if achado else ""


def meta(casa: Path) -> float:
    """A fração de acertos que o aluno quer alcançar: "meta: 80%" dá 0.8."""
    achado = re.search(r"^\W*meta\W*:\W*?(\d+(?:[.,]\d+)?)\s*%", dobrar(texto(casa)), re.MULTILINE)
    porcento = float(achado[1].replace(",", ".")) if achado else 0
    if not 0 < porcento <= 100:
        raise ErroDoKit(
            "Em objetivo.md, falta uma linha como `meta: 80%`, com um número de 1 a 100."
        )
    return porcento / 100
