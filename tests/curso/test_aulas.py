"""Os notebooks salvos. O nbval garante que estas saídas são as que eles dão hoje."""

import ast
import re
import tomllib
from collections import Counter
from xml.etree import ElementTree

import pytest
from apoio import RAIZ, da_aula, fala, ler, python

from kit.avaliacao import casos
from kit.curso import cadernos, exportar, indice
from kit.curso.indice import AULAS, caderno


@pytest.mark.parametrize("numero", exportar.EXPORTADAS)
def test_o_agente_gerado_e_o_das_celulas(numero):
    assert ler(RAIZ / f"kit/aula{numero}/agente.py") == exportar.gerar(RAIZ, numero)


@pytest.mark.parametrize("numero", AULAS)
@pytest.mark.parametrize(("pasta", "situacao"), [("aulas", "ainda não"), ("solucoes", "pronto")])
def test_o_conferidor_rejeita_o_exercicio_intocado_e_aceita_a_solucao(numero, pasta, situacao):
    relatos = cadernos.relatos(cadernos.ler(caderno(RAIZ, numero, pasta)), "exercicio")
    assert [(r["exercicio"], r["situacao"]) for _, r in relatos] == [
        ("E1", situacao),
        ("E2", situacao),
    ]


@pytest.mark.parametrize(
    "arquivo", indice.cadernos(RAIZ), ids=lambda a: f"{a.parent.name}/{a.stem}"
)
def test_salvo_com_saidas_e_sem_rastro_da_maquina(arquivo):
    celulas = [celula for celula in cadernos.ler(arquivo).cells if celula.cell_type == "code"]
    assert [celula.execution_count for celula in celulas] == list(range(1, len(celulas) + 1))
    assert not re.search(r"/tmp/|/home/|/root/|/lib/python|widget-view|\\\\u00[a-f]", ler(arquivo))


def test_os_links_levam_a_algum_lugar():
    do_aluno = {"agente.py"}  # uma célula o cria antes de cada link
    for arquivo in [*indice.cadernos(RAIZ), RAIZ / "README.md", *RAIZ.glob("docs/*.md")]:
        celulas = cadernos.ler(arquivo).cells if arquivo.suffix == ".ipynb" else []
        texto = "\n".join(c.source for c in celulas if c.cell_type == "markdown") or ler(arquivo)
        for alvo in re.findall(r"\]\((?!http)([^)#*\s]+)", texto):
            destino = arquivo.parent / alvo
            assert destino.exists() or destino.name in do_aluno, arquivo


def test_nem_a_posicao_nem_o_tamanho_entregam_a_resposta():
    questoes = [questao for aula in AULAS.values() for questao in aula["quiz"]]
    certas = [q["opcoes"]["ABC".index(q["certa"])] for q in questoes]
    tamanhos = [
        sorted(q["opcoes"], key=len).index(c) for q, c in zip(questoes, certas, strict=True)
    ]
    assert len(questoes) == 3 * len(AULAS)
    for contagem in (Counter(q["certa"] for q in questoes), Counter(tamanhos)):
        assert max(contagem.values()) <= 0.45 * len(questoes)


def definicoes(arquivo):
    """O código de cada função, classe e constante do arquivo."""
    tipos = (ast.FunctionDef, ast.ClassDef, ast.Assign)
    return {ast.unparse(no) for no in ast.parse(ler(arquivo)).body if isinstance(no, tipos)}


@pytest.mark.parametrize("arquivo", sorted(RAIZ.glob("kit/agente/nucleo/[a-z]*.py")), ids=str)
def test_o_nucleo_e_o_codigo_das_celulas(arquivo):
    do_nucleo = definicoes(arquivo)
    assert do_nucleo and do_nucleo - definicoes(RAIZ / "kit/aula9/agente.py") == set()


def test_os_moldes_das_celulas_sao_os_do_kit():
    moldes = da_aula(9)["MOLDES"]
    do_kit = tomllib.loads(ler(RAIZ / "kit/agente/prompts.toml"))
    assert len(moldes) > 20 and moldes == {nome: do_kit[nome] for nome in moldes}


def test_o_agente_da_aula_9_responde_sem_carregar_o_nucleo_nem_o_agente_do_kit(falso):
    falso.chat(fala("Olá."))
    programa = "import sys, kit.aula9.agente as a; print(a.responder('oi')[0], *sys.modules)"
    resposta, *modulos = python("-c", programa, check=True).stdout.split()
    assert (resposta, "kit.agente.vez" in modulos) == ("Olá.", True)
    assert [m for m in modulos if m.startswith(("kit.agente.nucleo", "kit.agente.agente"))] == []


@pytest.mark.parametrize("numero", [7, 8, 9])
def test_da_aula_7_em_diante_as_chamadas_de_responder_sao_uma_conversa(falso, numero):
    falso.chat(fala("Olá."), fala("De nada."))
    responder = da_aula(numero)["responder"]
    assert [tuple(responder(p)) for p in ("oi", "obrigado")] == [("Olá.", 1), ("De nada.", 1)]
    falas = [mensagem["content"] for mensagem in falso.corpos()[-1]["messages"][1:]]
    assert falas == ["oi", "Olá.", "obrigado"]


@pytest.mark.parametrize("numero", [7, 8, 9])
def test_no_terminal_o_agente_do_aluno_atende_e_conversa(falso, numero):
    falso.chat(fala("Olá."))
    arquivo = RAIZ / f"kit/aula{numero}/agente.py"
    assert python(arquivo, "bom dia").stdout == "Olá.\n(1 rodada(s))\n"
    assert python(arquivo, entrada="bom dia\noi\nsair\n").stdout == "Olá.\n(1 rodada(s))\n" * 2


@pytest.mark.parametrize("numero", AULAS)
def test_toda_aula_tem_figura_mapa_e_leituras(numero):
    texto = "\n".join(celula.source for celula in cadernos.ler(caderno(RAIZ, numero)).cells)
    [figura] = re.findall(r"!\[[^]]{40,}\]\((figuras/\w+\.svg)\)", texto)
    assert ElementTree.parse(RAIZ / "aulas" / figura).find("{*}rect").get("fill") == "#fff"
    assert "aula.mapa_do_agente()" in texto
    assert 2 <= texto.partition("## Para ler")[2].count("](https://") <= 3


@pytest.mark.parametrize("numero", AULAS)
def test_toda_aula_tem_um_roteiro_de_100_minutos(numero):
    roteiro = ler(RAIZ / "docs/roteiros.md").split(f"## Aula {numero} ·")[1].partition("\n## ")[0]
    assert sum(map(int, re.findall(r"^\| (\d+) \|", roteiro, re.M))) == 100
    assert "**Demonstração.**" in roteiro and "**Para discutir**" in roteiro


def test_nenhuma_aula_mostra_um_caso_de_teste():
    tudo = "".join(map(ler, indice.cadernos(RAIZ)))
    fechados = casos.fechados()
    assert len(fechados) == 62 + 60 + 20 + 30
    assert [c.id for c in fechados if c.id in tudo] == []
