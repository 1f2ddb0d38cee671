import json
from pathlib import Path

import nbformat
import pytest
from apoio import RAIZ, agente, curso, escrever, fala, ler, porta_livre, python, retrato
from oito_turnos import oito_turnos

from kit.agente.casa import mobiliar
from kit.curso import cadernos, meu_agente, progresso
from kit.curso.indice import AULAS, caderno
from kit.modelo.servidor import servidor

AULA_2 = caderno(Path(), 2)


def copiar_aula(numero, destino=Path(), trocas=()):
    for pasta in ("aulas", "solucoes"):
        texto = ler(caderno(RAIZ, numero, pasta))
        for de, para in trocas if pasta == "aulas" else ():
            assert de in texto
            texto = texto.replace(de, para)
        escrever(caderno(destino, numero, pasta), texto)


def test_uso_errado_sai_com_2():
    assert [curso(*a).returncode for a in ([], ["voar"], ["medir", "--voar"])] == [2, 2, 2]


def test_medir_formato_salva_e_recusa_as_opcoes_que_nao_usa(falso):
    falso.chat(fala('{"funcao": "nenhuma"}'))
    assert "--csv só vale" in curso("medir", "--formato", "--csv", "a.csv").stderr
    assert curso("medir", "--formato", "--salvar", "a.json").returncode == 0
    assert json.loads(ler("a.json"))["tecnicas"]["esquema"]["acao_certa"] == 2


def test_o_nbval_usa_as_gravacoes_e_nao_toca_nos_arquivos_do_aluno(falso, casa, monkeypatch):
    monkeypatch.setenv("CURSO_MODO", "vivo")
    monkeypatch.setenv("MODELO", "outro")
    falso.chat(fala("não devia ser ouvido"))
    copiar_aula(4)
    escrever("instrucoes.md", "Fale como um pirata.")
    antes = retrato(casa)
    fim = python("-m", "pytest", "--nbval", "-p", "no:cacheprovider", "aulas", "solucoes")
    assert fim.returncode == 0, fim.stdout
    assert (retrato(casa), falso.pedidos) == (antes, [])


@pytest.mark.parametrize(
    ("troca", "motivo"), [("crua['done']", "a saída mudou"), ("crua['nada']", "deu erro")]
)
def test_uma_aula_quebrada_reprova_e_a_celula_e_apontada(troca, motivo):
    copiar_aula(2, trocas=[('crua[\\"message\\"]', troca)])
    fim = curso("verificar", "--aula", "2")
    assert fim.returncode == 1
    assert f"FALHOU  célula 4 (from kit import nome_do_modelo): {motivo}" in fim.stdout
    assert "1 de 2 notebooks passaram" in fim.stdout


def test_ao_vivo_outro_modelo_passa_e_as_diferencas_sao_contadas(falso):
    falso.chat(fala("Às 15h.", _debug_info={"rendered_template": "o prompt"}))
    copiar_aula(3)
    fim = curso("verificar", "--ao-vivo", "--aula", "3")
    assert fim.returncode == 0, fim.stdout
    assert "saiu diferente: A resposta não tem o horário" in fim.stdout


@pytest.mark.parametrize("numero", AULAS)
def test_rodar_de_novo_no_mesmo_kernel_da_os_mesmos_achados(numero):
    """Sem a primeira célula, que abre a aula."""
    dobrada = cadernos.ler(caderno(RAIZ, numero))
    de_novo = [celula for celula in dobrada.cells if celula.cell_type == "code"][1:]
    achados = [relato for _, relato in cadernos.relatos(dobrada, "achado")]
    dobrada.cells += [{**celula, "id": f"{celula.id}b"} for celula in de_novo]
    Path("aulas").mkdir()
    nbformat.write(nbformat.from_dict(dobrada), "aulas/a.ipynb")
    rodada, interrupcao = cadernos.executar(Path("aulas/a.ipynb"), 300, CURSO_MODO="gravado")
    assert (interrupcao, cadernos.primeiro_erro(rodada)) == ("", "")
    assert [relato for _, relato in cadernos.relatos(rodada, "achado")] == 2 * achados
    assert "não foi gravado" not in nbformat.writes(rodada)
    assert not Path("memoria.json").exists()


def test_progresso(casa):
    for item in ("E1", "E2", "Q1", "Q2", "Q3", "Q3"):
        progresso.marcar(casa, 1, item)
    progresso.marcar(casa, 2, "E1")
    saida = curso("progresso").stdout
    assert "✓ 1. O que é um agente" in saida
    assert saida.endswith("Próximo passo: aula 2 (Modelo e harness), E2.\n")


def test_copiar_e_restaurar_nunca_apagam_o_trabalho_do_aluno():
    escrever(AULA_2, "minha versão")
    assert curso("copiar", ".").returncode == 0
    assert (ler(AULA_2), len(list(Path().glob("*/*.ipynb")))) == ("minha versão", 2 * len(AULAS))
    for versao in ("minha versão", "outra versão"):
        escrever(AULA_2, versao)
        curso("restaurar", "2")
    assert sorted(map(ler, Path("aulas").glob("*minha-copia*"))) == ["minha versão", "outra versão"]
    assert cadernos.ler(AULA_2).cells


def test_copiar_sem_solucoes_nao_deixa_nem_os_links():
    assert curso("copiar", ".", "--sem-solucoes").returncode == 0
    assert not Path("solucoes").exists()
    assert ["solucoes/" in ler(aula) for aula in Path("aulas").glob("*.ipynb")] == [False] * len(
        AULAS
    )
    assert "1 de 1 notebooks passaram" in curso("verificar", "--aula", "0").stdout


def test_a_copia_para_o_colab_leva_a_primeira_celula_e_as_figuras():
    endereco = "https://curso.example/o'curso.zip"
    curso("copiar", ".", "--colab", endereco)
    primeira, *resto = cadernos.ler(AULA_2).cells
    nomes = {}
    exec(primeira.source, nomes)  # fora do Colab, ela não faz nada
    assert nomes["CURSO"] == endereco
    assert "](data:image/svg+xml;base64," in str(resto) and "](figuras/" not in str(resto)


def test_o_agente_do_aluno_nunca_e_trocado_sem_copia():
    for versao in ("# um", "# dois"):
        meu_agente.reconstruir(escrever("agente.py", versao))
    assert [ler(f"agente.copia{n}.py") for n in (1, 2)] == ["# um", "# dois"]
    assert "não mexi" in meu_agente.reconstruir(Path("agente.py"))


@pytest.mark.referencia
def test_o_agente_no_modelo_de_referencia(monkeypatch):
    monkeypatch.setenv("CURSO_ESPERA", "900")
    with servidor(porta_livre()) as url:
        monkeypatch.setenv("OLLAMA_URL", url)
        assert curso("preparar").returncode == 0
        agente("lembre que meu cachorro se chama Thor")
        assert "Thor" in ler("memoria.json")
        assert "Thor" in agente("qual o nome do meu cachorro?").stdout
        monkeypatch.chdir(mobiliar(Path("outra").absolute()))
        oito_turnos()
