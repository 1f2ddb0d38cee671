"""Lê o objetivo.md que o aluno escreve na aula 1."""

import re
from pathlib import Path

from kit.base.texto import dobrar, ler_texto
from kit.erros import ErroDoKit

TITULOS = "(?:o que ele (?:nao )?faz|como vou saber)"


def texto(casa: Path) -> str:
    if not (casa / "objetivo.md").exists():
        raise ErroDoKit("Falta o objetivo.md. Ele é escrito no E2 da aula 1.")
    return re.sub(r"<!--.*?-->", "", ler_texto(casa / "objetivo.md"), flags=re.DOTALL)


def _sem_enfeites(casa: Path) -> str:
    """O texto sem acentos, negritos, itálicos, nem traços embaixo dos títulos."""
    return re.sub(r"[*_]|^[=-]{3,} *$", "", dobrar(texto(casa)), flags=re.M)


def secao(casa: Path, titulo: str) -> str:
    """O que está escrito embaixo de um título."""
    achado = re.search(
        rf"^[#\d.) ]*{dobrar(titulo)}\b[ :?#]*(.*?)(?=^ *#|^[\d.) ]*{TITULOS}|^\W*meta\b|\Z)",
        _sem_enfeites(casa),
        re.M | re.S,
    )
    return achado[1].strip() if achado else ""


def meta(casa: Path) -> float:
    """A fração de acertos que o aluno quer alcançar: "meta: 80%" dá 0.8."""
    achado = re.search(r"^\W*meta\W*:\W*?(\d+(?:[.,]\d+)?)\s*%", _sem_enfeites(casa), re.M)
    porcento = float(achado[1].replace(",", ".")) if achado else 0
    if not 0 < porcento <= 100:
        raise ErroDoKit(
            "Em objetivo.md, falta uma linha como `meta: 80%`, com um número de 1 a 100."
        )
    return porcento / 100
