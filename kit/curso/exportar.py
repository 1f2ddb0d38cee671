"""Gera kit/aulaN/agente.py a partir das células marcadas com `exportar`."""

import ast
import re
import subprocess
import sys
from functools import cache
from pathlib import Path

from kit.base import disco
from kit.curso import cadernos
from kit.curso.indice import caderno

EXPORTADAS = (2, 3, 4, 5, 7, 8, 9)
CABECALHO = '''"""O agente como ele fica no fim da aula {numero}, gerado das células dela.

Uso: python3 agente.py "pedido"
"""'''
PROGRAMA = 'if __name__ == "__main__":\n    sys.exit(como_programa(responder))'
DE_UM_PEDIDO = ["import sys", "from kit.agente.terminal import como_programa"]
DE_CONVERSA = ["import sys", "from kit.curso.programa import como_programa"]
# O arquivo que já ofereceu outros nomes continua a oferecê-los, sem que uma célula os carregue.
NOMES_ANTIGOS = [
    "from kit.antigos.aula7 import com_os_nomes_antigos",
    "com_os_nomes_antigos(globals())  # para programas de outras versões do curso",
]


def gerar(raiz: Path, numero: int) -> str:
    """O texto do arquivo: os imports reunidos no alto, as definições e o programa."""
    trechos = [*_trechos(raiz, numero), *(DE_UM_PEDIDO if numero < 7 else DE_CONVERSA)]
    trechos += NOMES_ANTIGOS if numero == 7 else []
    imports = [trecho for trecho in trechos if _e_import(trecho)]
    corpo = [trecho for trecho in trechos if not _e_import(trecho)]
    codigo = "\n".join([CABECALHO.format(numero=numero), *imports, *corpo, "\n", PROGRAMA])
    for acao in (["check", "--select", "I", "--fix-only"], ["format"]):
        comando = [sys.executable, "-m", "ruff", *acao, "--quiet", "-"]
        codigo = subprocess.check_output(comando, input=codigo, cwd=raiz, encoding="utf-8")
    return codigo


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
    continua = re.search(r"aula\.continuar\((\d+)", "\n".join(celulas))
    trechos = list(_trechos(raiz, int(continua[1]))) if continua else []
    for trecho in (trecho for celula in celulas for trecho in _separar(celula)):
        if anterior := re.fullmatch(r"from kit\.aula(\d+)\.agente import (.+)", trecho, re.S):
            nomes = set(re.findall(r"\w+", anterior[2]))
            trechos += _com_dependencias(_trechos(raiz, int(anterior[1])), nomes)
        else:
            trechos.append(trecho)
    # Do que foi reescrito, vale a última versão.
    vigentes = {_alvo(trecho): trecho for trecho in trechos}
    trechos = [trecho for trecho in dict.fromkeys(trechos) if trecho in vigentes.values()]
    return _com_dependencias(trechos, {"responder"}) if numero >= 7 else trechos


def _separar(codigo: str) -> list[str]:
    """Cada instrução do código, com um import por nome. Uma expressão solta é só demonstração."""
    trechos = []
    for no in ast.parse(codigo).body:
        if isinstance(no, ast.ImportFrom) and not (no.module or "").startswith("kit.aula"):
            trechos += [f"from {no.module} import {nome.name}" for nome in no.names]
        elif not isinstance(no, ast.Expr):
            inicio = min(linha.lineno for linha in [no, *getattr(no, "decorator_list", [])])
            trechos.append("\n".join(codigo.splitlines()[inicio - 1 : no.end_lineno]))
    return trechos


def _com_dependencias(trechos: list[str], nomes: set[str]) -> list[str]:
    escolhidos: set[str] = set()
    while novos := [t for t in trechos if t not in escolhidos and _define(t) & nomes]:
        escolhidos.update(novos)
        nomes = nomes.union(*map(_usa, novos))
    return [trecho for trecho in trechos if trecho in escolhidos]


def _usa(trecho: str) -> set[str]:
    """Os nomes que a instrução lê, e que não são variáveis dela."""
    nomes = [no for no in ast.walk(ast.parse(trecho)) if isinstance(no, ast.Name)]
    return {no.id for no in nomes} - {no.id for no in nomes if isinstance(no.ctx, ast.Store)}


def _alvo(trecho: str) -> str:
    """O que a instrução define: `rodar`, `SIM, NAO` ou `MOLDES['regra']`."""
    match ast.parse(trecho).body[0]:
        case ast.FunctionDef(name=nome) | ast.ClassDef(name=nome):
            return nome
        case ast.Assign(targets=[alvo]) | ast.AnnAssign(target=alvo):
            return ast.unparse(alvo)
    return trecho.split()[-1]


def _define(trecho: str) -> set[str]:
    return set(re.findall(r"\w+", _alvo(trecho).partition("[")[0]))


def _e_import(trecho: str) -> bool:
    return trecho.startswith(("import ", "from "))
