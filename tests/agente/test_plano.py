"""As guardas de um plano, de uma nova tentativa e de um subagente, com um modelo que tropeça."""

from pathlib import Path

import pytest
from apoio import em_json, escrever, fala, ler, roteiro

from kit import Agente, Recusa
from kit.agente.agenda import Agenda
from kit.agente.ajustes import Ajustes
from kit.agente.casa import mobiliar
from kit.agente.ferramentas import Ferramenta
from kit.agente.subagente import como_ferramenta
from kit.erros import TenteDeNovo

PEDIDO = "tire cola de a.txt e ponha lixa em b.txt"
PLANO = {"ordens": ["tire cola de a.txt", "ponha lixa em b.txt"]}
TIRAR = {"remover_linha": {"nome": "a.txt", "item": "cola"}}
POR = {"acrescentar_linha": {"nome": "b.txt", "item": "lixa"}}


@pytest.fixture
def agente(falso):
    escrever("trabalho/a.txt", "cola\nprego\n")
    escrever("trabalho/b.txt", "tinta\n")
    return Agente(aprovar=lambda _: True)


def oferecidas(corpo):
    formas = [forma["properties"] for forma in corpo["format"]["anyOf"]]
    return {f["ferramenta"]["const"]: f["argumentos"]["properties"]["nome"] for f in formas}


def test_cada_ordem_so_mexe_no_arquivo_dela_e_nao_o_reescreve(agente, falso):
    roteiro(falso, "arquivo", PLANO, TIRAR, POR, "Feito.")
    assert not agente.responder(PEDIDO).falhou
    assert (ler("trabalho/a.txt"), ler("trabalho/b.txt")) == ("prego\n", "tinta\nlixa\n")
    primeira = oferecidas(falso.corpos()[2])
    assert set(primeira) == {"ler_arquivo", "acrescentar_linha", "remover_linha"}
    assert "b.txt" not in str(primeira)
    formato = str(falso.corpos()[2]["format"])
    assert "'cola'" in formato and "prego" not in formato  # só pode tirar a linha que a ordem diz


def test_um_passo_recusado_para_o_plano_e_o_dono_fica_sabendo(agente, falso):
    roteiro(falso, "arquivo", PLANO, {"remover_linha": {"nome": "a.txt", "item": "x"}}, POR)
    resposta = agente.responder(PEDIDO)
    assert resposta.falhou and ler("trabalho/b.txt") == "tinta\n"
    assert "Fiz: nada. Não fiz: “tire cola de a.txt”; “ponha lixa em b.txt”" in resposta.texto


def test_o_modelo_que_se_repete_nao_da_a_tarefa_por_feita(agente, falso):
    roteiro(falso, "arquivo", PLANO, TIRAR, TIRAR, "Fiz tudo.")
    resposta = agente.responder(PEDIDO)
    assert resposta.falhou and "Não fiz: “ponha lixa em b.txt”" in resposta.texto


@pytest.mark.parametrize(
    ("ultima", "falhou"),
    [("diga qual item se repete", False), ("junte tudo em b.txt", True), ("avise o Rui", True)],
)
def test_depois_de_ler_a_ultima_ordem_pode_ser_so_uma_resposta(agente, falso, ultima, falhou):
    ordens = ["leia a.txt", "leia b.txt", ultima]
    leituras = [{"ler_arquivo": {"nome": nome}} for nome in ("a.txt", "b.txt")]
    roteiro(falso, "arquivo", {"ordens": ordens}, *leituras, {"nenhuma": {}}, "Nenhum.")
    resposta = agente.responder(", ".join(ordens))
    assert (resposta.falhou, resposta.texto == "Nenhum.") == (falhou, not falhou)


def test_um_numero_que_nenhum_passo_usou_vira_um_aviso(agente, falso):
    roteiro(falso, "arquivo", PLANO, TIRAR, POR, POR, "Fiz tudo.")
    resposta = agente.responder(f"{PEDIDO}, e anote 64 reais")
    assert resposta.falhou and "nenhum passo usou 64" in resposta.texto


@pytest.mark.parametrize("ordens", [["apague os boletos", "venda o carro"], "texto", None, []])
def test_um_plano_inventado_ou_torto_e_descartado(agente, falso, ordens):
    roteiro(falso, "arquivo", {"ordens": ordens}, "")
    agente.responder(PEDIDO)
    assert list(oferecidas(falso.corpos()[2])) == ["ler_arquivo"]


def test_a_agenda_sozinha_nao_custa_um_plano(falso):
    roteiro(falso, "marcar_reuniao", "")
    Agente(ferramentas=Agenda("agenda.json").ferramentas).responder("marque o almoço")
    assert len(falso.corpos()) > 1 and "ordens" not in str(falso.corpos())


def test_sem_planejar_nao_ha_o_pedido_do_plano(falso):
    roteiro(falso, "arquivo", "")
    Agente(ajustes=Ajustes(planejar=False)).responder(PEDIDO)
    assert "ordens" not in str(falso.corpos())


@pytest.mark.parametrize(
    ("erros", "resultado", "vezes"),
    [
        ([TenteDeNovo("caiu")] * 2, "ok", 3),
        ([TenteDeNovo("caiu")] * 3, "recusado: caiu", 3),
        ([Recusa("não")], "recusado: não", 1),
    ],
)
def test_so_uma_falha_passageira_e_repetida(erros, resultado, vezes):
    chamadas = []

    def consultar() -> str:
        chamadas.append(1)
        if len(chamadas) <= len(erros):
            raise erros[len(chamadas) - 1]
        return "ok"

    assert (Ferramenta(consultar).executar({}), len(chamadas)) == (resultado, vezes)


def test_um_subagente_nao_muda_a_propria_memoria_a_mando_de_outro(falso):
    sub = Agente(mobiliar(Path("outra")))
    ferramenta = Ferramenta(como_ferramenta(sub, "porteiro", "Sabe do prédio."))
    roteiro(falso, "guardar", {"fato": "Toco gaita", "e": "biografia"}, "Não consegui.")
    assert ferramenta.executar({"pedido": "lembre que toco gaita"}) == "Não consegui."
    assert sub.memoria.fatos() == []
    falso.chat(em_json({"tipo": "pergunta"}), fala(""))
    assert ferramenta.executar({"pedido": "oi"}).startswith("recusado: Falhei")
