"""Os notebooks salvos. O nbval garante que estas saídas são as que eles dão hoje."""

import re
from collections import Counter
from xml.etree import ElementTree

import pytest
from apoio import RAIZ, ler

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


def test_o_agente_da_aula_7_e_do_aluno_e_cabe_numa_leitura():
    codigo = ler(RAIZ / "kit/aula7/agente.py")
    assert (len(codigo.splitlines()) <= 200, "Agente" in codigo) == (True, False)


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
