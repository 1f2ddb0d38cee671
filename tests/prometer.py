"""Escreve em tests/antigos/versoes/ tudo o que uma versão publicada prometeu.

Uso, num clone: python tests/prometer.py COMMIT
"""

import argparse
import ast
import inspect
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

from assinaturas import (
    COMANDOS,
    EXISTE,
    assinatura,
    classe_devolvida,
    importar,
    leitor_do,
    membro,
    membros,
)

RAIZ = Path(__file__).resolve().parents[1]
CABECALHO = """\
# O que a versão {commit} prometeu. Gerado por tests/prometer.py; não edite.
# `...` é um valor padrão, e `f().x` é o `x` daquilo que `f` devolve.
"""
# O aluno tem cópias destes arquivos: o que eles definem e o que importam fica prometido.
AGENTES = ["kit/aula*/agente.py", "kit/pronto/agente.py"]
# As aulas só imprimiam o código de `laco.rodar`. Os argumentos das funções desse módulo eram
# classes internas, que nenhum aluno criava: fica prometido o nome, e nenhuma assinatura.
SO_OS_NOMES = {"laco": ["rodar"]}
IMPORT = re.compile(r"^\s*from (kit[\w.]*) import (\([^)]*|[\w, ]+)", re.MULTILINE)


def arquivos(*padroes):
    return [arquivo for padrao in padroes for arquivo in sorted(Path().glob(padrao))]


def o_que_o_aluno_le():
    """As células, o manual e os agentes gerados, num texto só."""
    textos = [a.read_text("utf-8") for a in arquivos("README.md", "docs/*.md", *AGENTES)]
    for caderno in arquivos("aulas/*.ipynb", "solucoes/*.ipynb"):
        textos += [
            "".join(celula["source"]) for celula in json.loads(caderno.read_bytes())["cells"]
        ]
    return "\n".join(textos)


def nomes_prometidos(texto):
    """Os pares (módulo, nome) importados, listados no manual ou definidos num agente gerado."""
    for modulo, nomes in IMPORT.findall(texto):
        yield from ((modulo, nome) for nome in re.findall(r"(\w+)(?: as \w+)?", nomes))
    manual = Path("docs/comandos.md").read_text("utf-8")
    for modulo, nomes in re.findall(r"^\| `(kit[\w.]*)` \|(.*)", manual, re.MULTILINE):
        yield from ((modulo, nome) for nome in re.findall(r"\w+", nomes))
    yield from (("kit", nome) for nome in importar("kit", "__all__"))
    for arquivo in arquivos(*AGENTES):
        modulo = ".".join(arquivo.with_suffix("").parts)
        yield from ((modulo, nome) for nome in definidos_em(arquivo))


def definidos_em(arquivo):
    for no in ast.parse(arquivo.read_bytes()).body:
        if isinstance(no, ast.FunctionDef):
            yield no.name
        elif isinstance(no, ast.Assign | ast.AnnAssign):
            nomes = [parte for parte in ast.walk(no) if isinstance(parte, ast.Name)]
            yield from (nome.id for nome in nomes if isinstance(nome.ctx, ast.Store))


def e_painel(classe):
    """Uma aula só cria o painel e o mostra; o que há dentro dele é interno."""
    return issubclass(classe, importar("kit.paineis.painel", "Painel"))


def descrever(caminho, objeto, texto, vistas):
    """A assinatura do objeto, e as dos membros dele cujo `.nome` aparece no texto."""
    yield caminho, assinatura(objeto)
    if caminho in SO_OS_NOMES:
        yield from ((f"{caminho}.{nome}", EXISTE) for nome in SO_OS_NOMES[caminho])
        return
    devolvida = classe_devolvida(objeto)
    if devolvida and devolvida not in vistas:
        vistas.add(devolvida)
        caminho, objeto = f"{caminho}()", devolvida
    if inspect.ismodule(objeto):
        citados = set(re.findall(rf"(?<![\w.]){caminho}\.(\w+)", texto))
        usados = sorted(citados & vars(objeto).keys())
    elif inspect.isclass(objeto) and not e_painel(objeto):
        usados = [nome for nome in membros(objeto) if re.search(rf"\.{nome}\b", texto)]
    else:
        usados = []
    for nome in usados:
        yield from descrever(f"{caminho}.{nome}", membro(objeto, nome), texto, vistas)


def usos(acao):
    """Cada jeito de escrever um argumento de linha de comando. "1" serve de qualquer valor."""
    valores = [""] if acao.nargs == 0 else acao.choices or ["1"]
    return [f"{opcao} {v}".strip() for opcao in acao.option_strings or [""] for v in valores]


def linhas_de_comando(comando, leitor):
    """Uma linha válida para cada subcomando, cada opção e cada escolha."""
    acoes = [acao for acao in leitor._actions if acao.dest != "help"]
    if acoes and isinstance(acoes[0], argparse._SubParsersAction):
        for nome, subleitor in acoes[0].choices.items():
            yield from linhas_de_comando(f"{comando} {nome}", subleitor)
        return
    exigidas = {acao: usos(acao)[0] for acao in acoes if acao.required and acao.nargs != "*"}
    yield " ".join([comando, *exigidas.values()])
    for acao in acoes:
        for uso in usos(acao):
            yield " ".join([comando, *(exigidas | {acao: uso}).values()])


def em_toml():
    """As promessas do kit que está na pasta atual."""
    texto = o_que_o_aluno_le()
    objetos = {par: importar(*par) for par in sorted(set(nomes_prometidos(texto)))}
    vistas = set(filter(inspect.isclass, objetos.values()))
    comandos = [linha for nome in COMANDOS for linha in linhas_de_comando(nome, leitor_do(nome))]
    linhas = ["comandos = [", *(f'    "{linha}",' for linha in dict.fromkeys(comandos)), "]"]
    for (modulo, nome), objeto in objetos.items():
        if (titulo := f'\n[modulos."{modulo}"]') not in linhas:
            linhas.append(titulo)
        for caminho, parametros in descrever(nome, objeto, texto, vistas):
            linhas.append(f'"{caminho}" = "{parametros}"')
    return "\n".join(linhas)


def prometer(commit):
    os.environ["CURSO_MODO"] = "gravado"  # nada aqui precisa de um servidor
    with tempfile.TemporaryDirectory() as pasta, chdir(pasta):
        pacote = Path(pasta, "versao.zip")
        subprocess.run(["git", "archive", "-o", pacote, commit], cwd=RAIZ, check=True)
        shutil.unpack_archive(pacote)
        sys.path.insert(0, pasta)
        assert importar("kit", "__file__").startswith(pasta), "o kit importado é o de hoje"
        promessas = em_toml()
    destino = RAIZ / "tests/antigos/versoes" / f"{commit}.toml"
    destino.write_text(f"{CABECALHO.format(commit=commit)}\n{promessas}\n", "utf-8")


if __name__ == "__main__":
    prometer(sys.argv[1])
