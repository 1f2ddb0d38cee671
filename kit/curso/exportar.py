"""Gera kit/aulaN/agente.py a partir das células marcadas com `exportar`."""

import ast
import re
from functools import cache
from pathlib import Path

from kit.base import disco
from kit.curso import cadernos
from kit.curso.indice import caderno

EXPORTADAS = (2, 3, 4, 5, 7)
CABECALHO = '''"""O agente como ele fica no fim da aula {numero}, gerado das células dela.

Uso: python3 agente.py "pedido"
"""'''
PROGRAMA = """\
import sys
from kit.agente.terminal import como_programa

if __name__ == "__main__":
    sys.exit(como_programa(responder))
"""
# O arquivo que já ofereceu outros nomes continua a oferecê-los, sem que uma célula os carregue.
RODAPES = {
    7: """\
from kit.antigos.aula7 import com_os_nomes_antigos, como_programa

agente, responder = com_os_nomes_antigos(responder)  # para programas de outras versões do curso
if __name__ == "__main__":
    raise SystemExit(como_programa(responder))
"""
}


def gerar(raiz: Path, numero: int) -> str:
    """O texto do arquivo: os imports reunidos no alto, as definições e o programa."""
    imports_do_rodape, _, rodape = RODAPES.get(numero, PROGRAMA).partition("\n\n")
    trechos = [*_trechos(raiz, numero), *_separar(imports_do_rodape)]
    corpo = ""
    for trecho in (t for t in trechos if not _e_import(t)):
        anterior_simples = not re.search(r"(^|\n\n)def [^\n]*(\n+ .*|\n\).*)*$", corpo)
        simples = not trecho.startswith(("def ", "if "))
        corpo += ("\n" if simples and anterior_simples and corpo else "\n\n\n") + trecho
    corpo = corpo if corpo.startswith("\n\n\ndef ") else corpo[1:]
    imports = _imports(list(filter(_e_import, trechos)))
    return f"{CABECALHO.format(numero=numero)}\n\n{imports}{corpo}\n\n\n{rodape}"


def exportar(raiz: Path) -> None:
    for numero in EXPORTADAS:
        pasta = raiz / "kit" / f"aula{numero}"
        pasta.mkdir(exist_ok=True)
        (pasta / "__init__.py").touch()
        disco.gravar(pasta / "agente.py", gerar(raiz, numero))


def _exportadas(arquivo: Path) -> list[str]:
    return [celula.source for celula in cadernos.com_a_marca(cadernos.ler(arquivo), "exportar")]


@cache
def _trechos(raiz: Path, numero: int) -> list[str]:
    """Os imports e as definições da aula. O que vem de uma aula anterior entra por extenso."""
    *celulas, ultima = _exportadas(caderno(raiz, numero))
    celulas += [*_exportadas(caderno(raiz, numero, "solucoes")), ultima]  # o que o aluno escreve
    trechos = []
    for trecho in (trecho for celula in celulas for trecho in _separar(celula)):
        if anterior := re.fullmatch(r"from kit\.aula(\d+)\.agente import (.+)", trecho, re.S):
            nomes = set(re.findall(r"\w+", anterior[2]))
            trechos += _com_dependencias(_trechos(raiz, int(anterior[1])), nomes)
        else:
            trechos.append(trecho)
    # De uma função reescrita, vale a última versão.
    vigentes = {_define(t) if t.startswith("def ") else t: t for t in trechos}
    return [trecho for trecho in dict.fromkeys(trechos) if trecho in vigentes.values()]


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
    """Na ordem do ruff: a biblioteca padrão, o cliente do Ollama e o kit."""
    modulos: dict[str, set[str]] = {}
    for trecho in (t for t in trechos if t.startswith("from ")):
        modulos.setdefault(trecho.split()[1], set()).add(trecho.split()[-1])
    linhas = sorted({trecho for trecho in trechos if trecho.startswith("import ")})
    linhas += [
        f"from {modulo} import {', '.join(sorted(modulos[modulo]))}" for modulo in sorted(modulos)
    ]
    grupos: dict[str, list[str]] = {"": [], "ollama": [], "kit": []}
    for linha in linhas:
        grupos.get(linha.split()[1].partition(".")[0], grupos[""]).append(linha)
    return "\n\n".join("\n".join(grupo) for grupo in grupos.values() if grupo)
