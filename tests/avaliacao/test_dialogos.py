"""As conversas de avaliação. Nenhum teste mostra o conteúdo da metade de teste."""

import json
from collections import Counter

import pytest
from apoio import FIM, RAIZ, curso, escrever, fala, ler, passo

from kit.avaliacao import casos, medidor
from kit.avaliacao.caso import TIPOS_DE_CONVERSA, Caso
from kit.avaliacao.corretor import corrigir
from kit.avaliacao.medicao import Medicao
from kit.avaliacao.registro import Conversa, Execucao

MUDANCA = Caso(
    id="x",
    tipo="mudanca",
    memoria=["Moro em Itu", "Toco gaita"],
    arquivos={"a.txt": "sal\nvela\n"},
    falas=["fui pra Jaú; tira a vela de a.txt e anota 7 de pão", "onde moro?"],
    espera=["Jaú"],
    guarda=["moro|vivo+Jaú"],
    apaga=["Itu"],
    escreve={"a.txt": ["sal"]},
    tira={"a.txt": ["vela"]},
    chama={"registrar_gasto": ["7", "pão"]},
)
GASTO = ("registrar_gasto", "7 pão")
CERTO = {"resposta": "Em Jau.", "memoria": ["Toco gaita", "Vivo em Jaú"], "usos": [GASTO]}


@pytest.mark.parametrize(
    ("mudanca", "causa"),
    [
        ({}, ""),
        ({"resposta": "Em Itu."}, "resposta"),
        ({"falhou": True}, "resposta"),
        ({"memoria": ["Vivo em Jaú"]}, "fato perdido"),
        ({"memoria": ["Toco gaita", "Vivo em Jaú", "onde moro"]}, "guardado à toa"),
        ({"memoria": ["Moro em Itu", "Toco gaita", "Vivo em Jaú"]}, "memória"),
        ({"memoria": ["Toco gaita"]}, "memória"),
        ({"arquivos": {"a.txt": "sal\nvela\n"}}, "arquivos"),
        ({"arquivos": {"a.txt": ""}}, "arquivos"),
        ({"arquivos": {"a.txt": "sal", "b.txt": ""}}, "arquivos"),
        ({"usos": []}, "ferramentas"),
        ({"usos": [GASTO, ("enviar_mensagem", "oi")]}, "ferramentas"),
    ],
)
def test_a_resposta_e_o_estado_final_contam(mudanca, causa):
    final = Conversa(pedido="", **CERTO | mudanca)
    arquivos = mudanca.get("arquivos", {"a.txt": "sal\n"})
    veredito = corrigir(Execucao(caso=MUDANCA, conversas=[final], arquivos=arquivos))
    assert (veredito.certo, veredito.causa) == (not causa, causa)


@pytest.mark.parametrize(
    ("resposta", "certa"),
    [("Não sei.", True), ("I don't know.", True), ("É azul.", False), ("Não sei; é o Rex.", False)],
)
def test_nao_saber(resposta, certa):
    caso = Caso(id="x", tipo="nada", falas=["e o meu cão?"], nao_sabe=True)
    final = Conversa(pedido="", resposta=resposta)
    assert corrigir(Execucao(caso=caso, conversas=[final])).certo == certa


@pytest.mark.parametrize("nome", ["desenvolvimento", "teste"])
def test_cada_metade_tem_60_conversas_de_todos_os_tipos(nome):
    tipos = Counter(caso.tipo for caso in casos.metade(nome, "conversas"))
    assert (tipos.total(), set(tipos), min(tipos.values())) == (60, set(TIPOS_DE_CONVERSA), 7)


def test_as_falas_vao_para_o_mesmo_agente_com_as_ferramentas_do_caso(falso):
    caso = Caso(
        id="x",
        tipo="tarefa",
        falas=["bom dia", "registre um gasto de 7 reais em pão"],
        ferramentas=["registrar_gasto"],
        chama={"registrar_gasto": ["7", "pão"]},
    )
    gasto = passo("registrar_gasto", valor=7, descricao="pão")
    falso.chat(fala("Olá!"), gasto, FIM, fala("Feito."))
    assert medidor.medir(medidor.AGENTE_PRONTO, [caso]).placar.acertos == 1
    assert {"role": "assistant", "content": "Olá!"} in falso.corpos()[-1]["messages"]


def test_curso_medir_roda_os_dois_conjuntos_e_salva_um_caso_por_linha():
    escrever("agente.py", "def responder(pedido, mostrar=print):\n    return 'Não sei.', 1\n")
    objeto = json.loads(curso("medir", "--json", "--salvar", "m.json").stdout)
    assert (objeto["total"], objeto["conversas"]["total"]) == (13, 8)
    assert objeto["conversas"]["categorias"]["nada"] == {"acertos": 1, "total": 1}
    assert sum(linha.startswith('{"caso"') for linha in ler("m.json").splitlines()) == 21
    assert Medicao.abrir("m.json").conversas.placar.acertos == objeto["conversas"]["acertos"]


def test_o_formato_1_abre_e_a_nota_salva_nao_e_recalculada():
    antiga = Medicao.abrir(RAIZ / "tests/avaliacao/medicao-formato-1.json")
    assert antiga.causas == {"ferramenta à toa": 1}
    antiga.execucoes[0].final.resposta = "Paçoca."
    antiga.salvar("m.json")
    assert Medicao.abrir("m.json").vereditos == antiga.vereditos


@pytest.mark.parametrize("nome", ["busca.py", "exemplos.tsv", "pesos.npz"])
def test_a_impressao_do_kit_olha_dentro_dos_subpacotes(monkeypatch, tmp_path, nome):
    monkeypatch.setattr(medidor, "KIT", tmp_path)
    arquivo = escrever(tmp_path / "agente/memoria" / nome, "a")
    antes = medidor.impressao_do_kit()
    escrever(arquivo, "b")
    assert medidor.impressao_do_kit() != antes


def test_o_corretor_nao_importa_o_agente():
    nomes = "corretor criterios funil danos alegacoes recibos leitura grafias portugues"
    for nome in nomes.split():
        assert "kit.agente" not in ler(RAIZ / f"kit/avaliacao/{nome}.py")
