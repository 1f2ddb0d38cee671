"""As promessas do projeto como um todo: dependências, camadas, pacote e inicialização."""

import ast
import json
import os
import re
import sys
import tomllib
import zipfile
from graphlib import TopologicalSorter
from importlib import import_module
from pathlib import Path

import pytest
import yaml
from apoio import RAIZ, fala, ler, python

from kit import iniciar
from kit.agente.casa import NOTAS
from kit.avaliacao import casos
from kit.avaliacao.portugues import valores
from kit.base.texto import contem
from kit.curso import abrir
from kit.curso.copiar import original

CAMADAS = ["base", "modelo", "formato", "agente", "avaliacao", "paineis", "curso"]
NUCLEO = sorted((RAIZ / "kit/agente/nucleo").glob("*.py"))


def test_as_dependencias_andam_juntas():
    *do_conda, do_pip = yaml.safe_load(ler(RAIZ / "environment.yml"))["dependencies"]
    listadas = [re.sub("-python|-base", "", d) for d in do_conda[3:]] + do_pip["pip"][:-1]
    declaradas = tomllib.loads(ler(RAIZ / "pyproject.toml"))["project"]["dependencies"]
    assert sorted(listadas) == sorted(declaradas)
    assert all(">=" in d and "<" in d for d in do_conda + declaradas)


@pytest.mark.parametrize("nivel", range(len(CAMADAS)), ids=CAMADAS)
def test_os_imports_so_descem(nivel):
    proibidos = [f"kit.{camada}" for camada in CAMADAS[nivel + 1 :]]
    proibidos += ["IPython", "matplotlib", "ipywidgets"] * (nivel < CAMADAS.index("paineis"))
    for arquivo in (RAIZ / "kit" / CAMADAS[nivel]).rglob("*.py"):
        importados = re.findall(r"^\s*(?:from|import) ([\w.]+)", ler(arquivo), re.MULTILINE)
        assert not [nome for nome in importados if nome.startswith(tuple(proibidos))], arquivo


def importados(arquivo, modulos):
    """Os módulos que o arquivo importa, mesmo dentro de uma função ou sob TYPE_CHECKING."""
    for no in ast.walk(ast.parse(ler(arquivo))):
        if isinstance(no, ast.Import):
            yield from (nome.name for nome in no.names)
        elif isinstance(no, ast.ImportFrom):
            assert no.level == 0, f"{arquivo} tem um import relativo"
            for nome in no.names:
                submodulo = f"{no.module}.{nome.name}"
                yield submodulo if submodulo in modulos else no.module


def test_os_imports_nao_andam_em_circulo():
    modulos = {}
    for arquivo in (RAIZ / "kit").rglob("*.py"):
        partes = arquivo.relative_to(RAIZ).with_suffix("").parts
        modulos[".".join(partes).removesuffix(".__init__")] = arquivo
    grafo = {nome: set(importados(arquivo, modulos)) for nome, arquivo in modulos.items()}
    ordem = list(TopologicalSorter(grafo).static_order())  # um círculo levanta CycleError
    assert ordem.index("kit.curso.copiar") < ordem.index("kit.curso.colab")


def test_o_nucleo_se_le_de_uma_sentada():
    assert 0 < sum(len(ler(arquivo).splitlines()) for arquivo in NUCLEO) <= 450


def carregados_por(programa):
    fim = python("-c", f"{programa}\nimport sys; print(*sys.modules)", check=True)
    return set(fim.stdout.splitlines()[-1].split())


def test_o_nucleo_nao_carrega_agenda_emails_documentos_nem_mcp():
    modulos = {f"kit.agente.nucleo.{a.stem}" for a in NUCLEO if a.stem != "__init__"}
    carregados = carregados_por(f"import {', '.join(modulos)}")
    assert modulos <= carregados
    de_fora = {"agenda", "emails", "documentos", "mcp"}
    assert [nome for nome in carregados if de_fora & set(nome.split("."))] == []


def test_o_comando_agente_responde_sem_o_scikit_learn(falso):
    falso.chat(fala("Olá."))
    programa = "from kit.agente.terminal import no_terminal as t; assert t(None, ['bom dia']) == 0"
    carregados = carregados_por(programa)
    assert "kit.agente.rotas.pesos" in carregados
    assert carregados & {"sklearn", "scipy"} == set()


def test_o_agente_nao_conhece_os_casos():
    dados = "\n".join(ler(arquivo) for arquivo in (RAIZ / "kit/agente").glob("*.toml"))
    fatos = {frase for caso in casos.todos() for frase in caso.memoria + caso.antes}
    nomes = {valor for fato in fatos for valor in valores(fato) if len(valor) > 3}
    frases = fatos | {caso.pedido for caso in casos.todos()}
    assert [t for t in nomes | frases if contem(dados, t)] == []


def importados_pelas_aulas():
    cadernos = [json.loads(ler(arquivo)) for arquivo in RAIZ.glob("[as]*/*.ipynb")]
    codigo = "\n".join("".join(c["source"]) for caderno in cadernos for c in caderno["cells"])
    linhas = re.findall(r"^from (kit[\w.]*) import (\([^)]*|[\w, ]+)", codigo, re.MULTILINE)
    return {(m, n) for m, nomes in linhas for n in re.findall(r"(\w+)(?: as \w+)?", nomes)}


def test_os_nomes_estaveis_continuam_valendo():
    tabela = ler(RAIZ / "docs/comandos.md").partition("### Os nomes estáveis")[2]
    linhas = [re.findall(r"`([\w.]+)`", linha) for linha in tabela.splitlines() if "| `" in linha]
    listados = {(modulo, nome) for modulo, *nomes in linhas for nome in nomes}
    assert len(linhas) >= 80 and importados_pelas_aulas() - listados == set()
    fim = python("-c", "\n".join(f"from {m} import {', '.join(nomes)}" for m, *nomes in linhas))
    assert fim.returncode == 0, fim.stderr


@pytest.mark.parametrize(
    ("apelido", "modulo"),
    [
        ("kit.agente.tokens", "kit.agente.contexto.tokens"),
        ("kit.agente.formato", "kit.formato.tecnicas"),
        ("kit.agente.agenda.pedidos", "kit.formato.pedidos"),
        ("kit.agente.pedidos_de_agenda", "kit.formato.pedidos"),
    ],
)
def test_um_apelido_e_o_proprio_modulo(apelido, modulo):
    assert import_module(apelido) is import_module(modulo)


def test_as_notas_das_demonstracoes_sao_as_do_curso():
    assert original(Path("trabalho/notas.txt")).decode() == NOTAS


def test_o_iniciar_so_precisa_da_biblioteca_padrao_do_python_3_8():
    arvore = ast.parse(ler(RAIZ / "kit/iniciar.py"), feature_version=(3, 8))
    modulos = {no.module for no in arvore.body if isinstance(no, ast.ImportFrom)}
    modulos |= {no.names[0].name for no in arvore.body if isinstance(no, ast.Import)}
    assert modulos <= sys.stdlib_module_names


@pytest.mark.parametrize(("conda", "primeiro"), [("mamba", "create"), (None, "venv")])
def test_o_ambiente_e_criado_uma_vez_so(monkeypatch, tmp_path, conda, primeiro):
    comandos = []

    def instalar(*comando):
        comandos.append(comando)
        iniciar.AMBIENTE.mkdir(exist_ok=True)

    monkeypatch.setattr(iniciar, "AMBIENTE", tmp_path / "ambiente")
    monkeypatch.setattr(iniciar, "achar_conda", lambda: conda)
    monkeypatch.setattr(iniciar, "instalar", instalar)
    iniciar.preparar_ambiente(para_testes=False)
    assert comandos[0][2] == primeiro
    comandos.clear()
    iniciar.preparar_ambiente(para_testes=False)
    assert comandos == []


def test_sem_ollama_abre_no_modo_gravado_e_diz_como_instalar(monkeypatch, casa, capsys):
    monkeypatch.setenv("CURSO_MODO", "vivo")
    monkeypatch.setattr(abrir.servidor, "disponivel", lambda: False)
    monkeypatch.setattr(abrir, "guardar_originais", lambda: None)
    monkeypatch.setattr(abrir, "_jupyterlab", lambda *_: os.environ["CURSO_MODO"])
    assert abrir.abrir(casa, []) == "gravado"
    assert "ollama.com/download" in capsys.readouterr().err


def test_o_wheel_leva_o_curso_inteiro(tmp_path, monkeypatch):
    assert python("-m", "pip", "wheel", "--no-deps", "-w", tmp_path, RAIZ).returncode == 0
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {nome.split("/")[0] for nome in wheel.namelist() if "dist-info" not in nome} == {
            "kit"
        }
        wheel.extractall(tmp_path / "instalado")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "instalado"))
    assert "instalado" in python("-c", "import kit; print(kit.__file__)").stdout
    destino = tmp_path / "curso é aqui"
    python("-m", "kit.curso.comando", "copiar", destino)
    assert sorted(pasta.name for pasta in destino.iterdir()) == [
        "aulas",
        "docs",
        "solucoes",
        "trabalho",
    ]
    projeto = "from kit.curso.site.construcao import *; escrever_o_projeto(Path('site'), True)"
    assert python("-c", projeto).stderr == ""
    assert "## As aulas" in ler("site/index.md") and "MIT" in ler("site/LICENSE.md")
    fim = python("-m", "kit.curso.comando", "verificar", "--aula", "1", cwd=destino)
    assert fim.returncode == 0, fim.stdout
