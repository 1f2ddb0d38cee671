"""Lê o que o aluno escreve: o objetivo.md, da aula 1, e o projeto.md, da aula 10."""

import re
from pathlib import Path

from kit.base.texto import dobrar, ler_texto
from kit.erros import ErroDoKit

TITULOS = "(?:o que ele (?:nao )?faz|como vou saber)"


def texto(casa: Path) -> str:
    if not (casa / "objetivo.md").exists():
        raise ErroDoKit("Falta o objetivo.md. Ele é escrito no E2 da aula 1.")
    return _sem_comentarios(casa / "objetivo.md")


def _sem_comentarios(arquivo: Path) -> str:
    return re.sub(r"<!--.*?-->", "", ler_texto(arquivo), flags=re.DOTALL)


def do_projeto(casa: Path) -> dict[str, str]:
    """O que está escrito embaixo dos títulos Método e Leitura."""
    escrito = _sem_comentarios(casa / "projeto.md") if (casa / "projeto.md").exists() else ""
    titulos = {"metodo": "Método", "leitura": "Leitura"}
    secoes, atual = dict.fromkeys(titulos.values(), ""), ""
    for linha in escrito.splitlines(keepends=True):
        if titulo := titulos.get(dobrar(linha).strip("#*_:.)0123456789 \t\n")):
            atual = titulo
        elif atual:
            secoes[atual] += linha
    return secoes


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
