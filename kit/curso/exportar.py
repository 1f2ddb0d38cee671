"""Gera kit/aulaN/agente.py a partir das células marcadas com `exportar`."""

import ast
import re
from functools import cache
from pathlib import Path

from kit.base import disco
from kit.curso import cadernos
from kit.curso.indice import caderno

COM_LACO_PROPRIO = (2, 3, 4, 5)
EXPORTADAS = (*COM_LACO_PROPRIO, 7)
CABECALHO = '''"""O agente como ele fica no fim da aula {numero}, gerado das células dela.

Uso: python3 agente.py "pedido"
"""'''
PROGRAMA = """\
import sys
from kit.agente.terminal import como_programa

if __name__ == "__main__":
    sys.exit(como_programa(responder))
"""
PROGRAMA_DO_KIT = """\
import sys
from kit.agente.terminal import no_terminal

if __name__ == "__main__":
    sys.exit(no_terminal(agente))
"""


def gerar(raiz: Path, numero: int) -> str:
    """O texto do arquivo: os imports reunidos no alto, as definições e o programa."""
    programa = PROGRAMA if numero in COM_LACO_PROPRIO else PROGRAMA_DO_KIT
    trechos = [*_trechos(raiz, numero), *_separar(programa)]
    corpo = ""
    for trecho in (t for t in trechos if not _e_import(t)):
        anterior_simples = not re.search(r"(^|\n\n)def [^\n]*(\n+ .*|\n\).*)*$", corpo)
        simples = not trecho.startswith(("def ", "if "))
        corpo += ("\n" if simples and anterior_simples and corpo else "\n\n\n") + trecho
    corpo = corpo if corpo.startswith("\n\n\ndef ") else corpo[1:]
    imports = _imports(list(filter(_e_import, trechos)))
    return f"{CABECALHO.format(numero=numero)}\n\n{imports}{corpo}\n"


def exportar(raiz: Path) -> None:
    for numero in EXPORTADAS:
        pasta = raiz / "kit" / f"aula{numero}"
        pasta.mkdir(exist_ok=True)
        (pasta / "__init__.py").touch()
        disco.gravar(pasta / "agente.py", gerar(raiz, numero))


@cache
def _trechos(raiz: Path, numero: int) -> list[str]:
    """Os imports e as definições da aula. O que vem de uma aula anterior entra por extenso."""
    celulas = [
        c
        for c in cadernos.ler(caderno(raiz, numero)).cells
        if "exportar" in c.metadata.get("tags", [])
    ]
    trechos = []
    for trecho in (trecho for celula in celulas for trecho in _separar(celula.source)):
        if anterior := re.fullmatch(r"from kit\.aula(\d+)\.agente import (.+)", trecho):
            trechos += _com_dependencias(
                _trechos(raiz, int(anterior[1])), set(anterior[2].split(", "))
            )
        else:
            trechos.append(trecho)
    return list(dict.fromkeys(trechos))


def _separar(codigo: str) -> list[str]:
    """Cada instrução do código, com um import por nome. Uma expressão solta é só demonstração."""
    trechos = []
    for no in ast.parse(codigo).body:
        if isinstance(no, ast.ImportFrom) and not (no.module or "").startswith("kit.aula"):
            trechos += [f"from {no.module} import {nome.name}" for nome in no.names]
        elif not isinstance(no, ast.Expr):
            trechos.append("\n".join(codigo.splitlines()[no.lineno - 1 : no.end_lineno]))
    return trechos


def _com_dependencias(trechos: list[str], nomes: set[str]) -> list[str]:
    escolhidos: set[str] = set()
    while novos := [t for t in trechos if t not in escolhidos and _define(t) in nomes]:
        escolhidos.update(novos)
        nomes |= {no.id for t in novos for no in ast.walk(ast.parse(t)) if isinstance(no, ast.Name)}
    return [trecho for trecho in trechos if trecho in escolhidos]


def _define(trecho: str) -> str:
    return (
        trecho.split()[-1]
        if _e_import(trecho)
        else re.findall(r"\w+", trecho.removeprefix("def "))[0]
    )


def _e_import(trecho: str) -> bool:
    return trecho.startswith(("import ", "from "))


def _imports(trechos: list[str]) -> str:
    """Na ordem do ruff: a biblioteca padrão, e depois o kit."""
    modulos: dict[str, set[str]] = {}
    for trecho in (t for t in trechos if t.startswith("from ")):
        modulos.setdefault(trecho.split()[1], set()).add(trecho.split()[-1])
    linhas = sorted({trecho for trecho in trechos if trecho.startswith("import ")})
    linhas += [
        f"from {modulo} import {', '.join(sorted(modulos[modulo]))}" for modulo in sorted(modulos)
    ]
    do_kit = [linha for linha in linhas if linha.startswith("from kit")]
    return "\n".join([*(linha for linha in linhas if linha not in do_kit), "", *do_kit])
