"""Guardar, trocar, esquecer e desfazer, com as decisões do modelo encenadas."""

import json
from datetime import datetime
from pathlib import Path

import pytest
from apoio import NAO, SIM, com_logprobs, fala, guardar, ler, retrato, rotear, roteiro, sim

from kit import Agente, Memoria
from kit.agente.ajustes import Ajustes
from kit.agente.nucleo.esquecer import E_ESTE, ESTE_TAMBEM
from kit.agente.nucleo.guardar import CERTEZA, DESMENTE, DUVIDA
from kit.agente.prompts import molde

CASA = "moro  em Curitiba, no Água Verde."  # digitado à mão, e assim tem de ficar
BICHOS = "Tenho um gato chamado Tom e um peixe chamado Nemo"
FATOS = [CASA, BICHOS]
NADA_A_DESFAZER = "Não fiz desfazer: não há uma mudança na memória para desfazer."
MUDANCAS = {  # o tipo, o pedido e as falas do modelo
    "guardar": ("guardar", "toco gaita", "Toco gaita"),
    "trocar": ("guardar", "fui pra Natal", "Moro em Natal", NAO, SIM),
    "esquecer": ("esquecer", "esqueça onde eu moro", "onde moro", SIM),
    "encurtar": ("esquecer", "esqueça o peixe", "o peixe", SIM, "Tenho um gato chamado Tom", NAO),
}
memoria = Memoria("memoria.json")


@pytest.fixture(autouse=True)
def com_fatos():
    guardar(*FATOS)


def criar(aprovar=None, **ajustes):
    ajustes = Ajustes(documentos=False, **ajustes)
    return Agente(".", aprovar=aprovar, ajustes=ajustes, relogio=lambda: datetime(2027, 3, 8, 8))


@pytest.fixture
def dizer(falso):
    """Devolve o texto da resposta. Sem `agente`, cada pedido vai para um novo."""

    def responder(tipo, pedido, *falas, agente=None):
        roteiro(falso, tipo, *falas)
        return (agente or criar()).responder(pedido).texto

    return responder


def test_um_fato_novo_custa_uma_ida_ao_modelo_que_nao_ve_as_notas(dizer, falso):
    assert dizer("guardar", "toco gaita", "toco gaita.") == "Anotei: “Toco gaita”."
    assert (memoria.fatos(), memoria.antigos()) == ([*FATOS, "Toco gaita"], [])
    [corpo] = falso.corpos()
    assert corpo["messages"][-1]["role"] == "assistant"
    assert corpo["messages"][-1]["content"].startswith(molde("comeco_do_fato"))
    assert "Curitiba" not in str(corpo)


def test_um_fato_dito_de_passagem_e_guardado_e_a_pergunta_e_respondida(falso):
    roteiro(falso, "misto", "Toco gaita, o que eu estudo?", "Um blues.")
    rotear(falso, "misto", {"o que eu estudo?": "conselho"})
    texto = criar().responder("toco gaita, o que eu estudo?").texto
    assert (texto, memoria.fatos()) == ("Um blues. Anotei: “Toco gaita”.", [*FATOS, "Toco gaita"])


def test_um_fato_repetido_nao_entra_de_novo(dizer):
    guardar("Toco gaita")
    assert dizer("guardar", "toco gaita", "Toco gaita", SIM).startswith("Isso eu já sabia")
    assert (memoria.fatos(), memoria.antigos()) == (["Toco gaita"], [])


@pytest.mark.parametrize(("opiniao", "guarda"), [(SIM, True), (NAO, False)], ids=["sim", "não"])
def test_quando_o_roteador_hesita_o_modelo_diz_se_vale_guardar(dizer, opiniao, guarda):
    meio = (DUVIDA + CERTEZA) / 2
    duvida = {"guardar": meio, "conversa": (1 - meio) / 2, "geral": (1 - meio) / 2}
    texto = dizer(duvida, "toco gaita", opiniao, "Toco gaita" if guarda else "Que bom.")
    assert texto == ("Anotei: “Toco gaita”." if guarda else "Que bom. (Não anotei nada.)")
    assert memoria.fatos() == FATOS + ["Toco gaita"] * guarda


@pytest.mark.parametrize(("pediu", "guarda"), [(SIM, True), (NAO, False)], ids=["sim", "não"])
def test_sem_guardar_sem_pedir_so_fica_o_que_o_dono_pediu(dizer, falso, pediu, guarda):
    dizer("guardar", "toco gaita", pediu, "Toco gaita", agente=criar(guardar_sem_pedir=False))
    assert molde("pediu", pedido="toco gaita") in falso.corpos()[0]["messages"][-1]["content"]
    assert memoria.fatos() == FATOS + ["Toco gaita"] * guarda


def test_amanha_e_guardado_com_a_data(dizer):
    dizer("guardar", "amanhã vence o boleto", "Amanhã vence o boleto.", SIM)
    assert memoria.fatos() == [*FATOS, "Amanhã vence o boleto (09/03/2027)"]


@pytest.mark.parametrize(
    ("pedido", "escrito", "guardado"),
    [
        ("adotei um cão", "Meu cão se chama Max", "Adotei um cão"),
        ("adotei cães", "Adotei 3 cães", "Adotei cães"),
        ("adotei o cão Rex", "Meu cão é o Rex e meu coelho é o Max", "Meu cão é o Rex"),
        ("adotei 2 cães", "Tenho 2 cães", "Tenho 2 cães"),
        ("toco gaita", "Toco gaita e adoro dançar", "Toco gaita"),
        ("toco gaita", "Nasci em Itu e toco gaita", "Toco gaita"),
        ("comprei uma gaita", "Ganhei a gaita antiga daquele vizinho", "Comprei uma gaita"),
    ],
)
def test_o_que_o_modelo_inventa_nao_e_guardado(dizer, pedido, escrito, guardado):
    assert dizer("guardar", pedido, escrito, SIM) == f"Anotei: “{guardado}”."
    assert memoria.fatos() == [*FATOS, guardado]


def test_se_antes_da_pergunta_so_ha_um_cumprimento_nada_e_anotado(falso):
    roteiro(falso, "guardar", "Bom dia, o que eu estudo?", "Um blues.")
    rotear(falso, "guardar", {"Bom dia": "conversa", "o que eu estudo?": "conselho"})
    texto = criar().responder("bom dia, o que eu estudo?").texto
    assert (texto, memoria.fatos()) == ("Um blues. (Não anotei nada.)", FATOS)


def test_um_nome_do_turno_anterior_nao_e_invencao(dizer):
    agente = criar()
    dizer("pergunta", "quem é o meu gato?", "É o Tom.", agente=agente)
    dizer("guardar", "ele fez 3 anos", "O Tom fez 3 anos", SIM, agente=agente)
    assert memoria.fatos() == [*FATOS, "O Tom fez 3 anos"]


def test_um_fato_cortado_nao_e_guardado(dizer):
    texto = dizer("guardar", "toco gaita de fole", fala("Toco gaita de", done_reason="length"))
    assert (texto[:7], memoria.fatos()) == ("Falhei:", FATOS)


@pytest.mark.parametrize(
    ("convivem", "sai"),
    [
        (SIM, False),
        (NAO, True),
        ("Sim", False),
        ("Não", True),
        (com_logprobs("As", {"As": 0.9, " sim": 0.05, "Sim": 0.05, "Não": 1e-9}), False),
        (com_logprobs("As", {"As": 0.9, " não": 0.05, "N": 0.05, "Sim": 1e-9}), True),
    ],
    ids=["sim", "não", "sim em texto", "não em texto", "pende ao sim", "pende ao não"],
)
def test_um_fato_antigo_fica_como_esta_ou_sai_inteiro(dizer, convivem, sai):
    texto = dizer("guardar", "eu agora fui pra Natal", "Moro em Natal", convivem, SIM)
    assert (memoria.fatos(), memoria.antigos()) == ([*FATOS[sai:], "Moro em Natal"], FATOS[:sai])
    saiu = " Saiu: “moro em Curitiba, no Água Verde.”."
    assert texto == "Anotei: “Moro em Natal”." + saiu * sai


def perguntas_de_sim_ou_nao(falso):
    ultimas = [corpo["messages"][-1]["content"] for corpo in falso.corpos() if "logprobs" in corpo]
    return [texto.removesuffix(molde("sim_ou_nao", pergunta="")) for texto in ultimas]


@pytest.mark.parametrize(
    ("brigam", "venceu", "redacoes", "sai"),
    [
        (DUVIDA - 0.01, 0.99, ["convivem"], False),
        (DESMENTE + 0.05, DESMENTE - 0.1, ["convivem", "venceu"], False),
        (DESMENTE + 0.1, DESMENTE - 0.05, ["convivem", "venceu"], True),
        (DESMENTE - 0.05, DESMENTE + 0.1, ["convivem", "venceu"], True),
        (DESMENTE - 0.1, DESMENTE + 0.05, ["convivem", "venceu"], False),
    ],
)
def test_na_duvida_a_media_de_duas_redacoes_decide_a_troca(
    dizer, falso, brigam, venceu, redacoes, sai
):
    dizer("guardar", "fui pra Natal", "Moro em Natal", sim(1 - brigam), sim(venceu))
    esperadas = [molde(redacao, antigo=CASA, novo="Moro em Natal") for redacao in redacoes]
    assert (perguntas_de_sim_ou_nao(falso), memoria.antigos()) == (esperadas, [CASA] * sai)


def test_uma_novidade_tira_no_maximo_um_fato(dizer):
    guardar("Moro em Itu", "Moro numa casa", "Moro sozinho")
    dizer(*MUDANCAS["trocar"], NAO, SIM)
    assert (len(memoria.fatos()), len(memoria.antigos())) == (3, 1)


@pytest.mark.parametrize(
    ("mudanca", "torta"),
    [
        ("trocar", ""),
        ("trocar", "Moro em Curitiba e em Natal"),
        ("esquecer", "Claro, vou apagar."),
        ("esquecer", '{"tipo": "apagar tudo"}'),
        ("esquecer", "Sua"),
        ("trocar", "Natal"),
    ],
)
def test_sem_um_sim_nem_um_nao_nenhum_fato_sai(dizer, casa, mudanca, torta):
    antes, falas = retrato(casa), MUDANCAS[mudanca]
    for ate_aqui in range(3, len(falas)):  # a resposta torta, em cada pergunta de sim ou não
        assert dizer(*falas[:ate_aqui], torta).startswith("Falhei:")
        assert retrato(casa) == antes


def test_o_assunto_dito_pelo_modelo_acha_o_fato_e_entra_na_pergunta(dizer, falso):
    dizer("esquecer", "apague o endereço", "onde moro", SIM)
    pergunta = falso.corpos()[0]["messages"][-2]["content"]
    assert pergunta == molde("qual_assunto", pedido="apague o endereço")
    assert perguntas_de_sim_ou_nao(falso) == [molde("e_este", fato=CASA, assunto="onde moro")]
    assert memoria.fatos() == [BICHOS]


@pytest.mark.parametrize(
    ("respostas", "sai"), [((SIM, NAO), True), ((NAO, SIM), True), ((NAO, NAO), False)]
)
def test_a_versao_anterior_de_um_fato_tambem_diz_de_que_ele_trata(dizer, falso, respostas, sai):
    primeira, anterior, atual = "Meu cão é filhote", "Meu cão tem 2 anos", "O Rex fez 3 anos"
    guardar(primeira)
    memoria.atualizar(primeira, anterior)
    memoria.atualizar(anterior, atual)
    dizer("esquecer", "esqueça quantos anos tem o meu cão", "meu cão", *respostas)
    esperadas = [molde("e_este", fato=fato, assunto="meu cão") for fato in (atual, anterior)]
    assert (perguntas_de_sim_ou_nao(falso), memoria.fatos()) == (esperadas, [] if sai else [atual])


@pytest.mark.parametrize("confirmacao", [SIM, "Sim"], ids=["logprobs", "texto"])
def test_o_fato_esquecido_vai_inteiro_para_os_antigos(dizer, confirmacao):
    texto = dizer("esquecer", "esqueça onde eu moro", "onde moro", confirmacao)
    assert texto == "Esqueci: “moro em Curitiba, no Água Verde.”."
    assert (memoria.fatos(), memoria.antigos()) == ([BICHOS], [CASA])


@pytest.mark.parametrize(
    ("assunto", "confirmacao", "idas"),
    [("o gato", NAO, 2), ("o gato", "Não", 2), ("a gaita", SIM, 1)],
    ids=["logprobs", "texto", "nada parecido"],
)
def test_sem_confirmacao_nada_e_esquecido(dizer, falso, casa, assunto, confirmacao, idas):
    antes = retrato(casa)
    texto = dizer("esquecer", f"esqueça {assunto}", assunto, confirmacao)
    assert texto == "Não achei uma nota sobre isso, e não apaguei nada."
    assert (retrato(casa), len(falso.corpos())) == (antes, idas)


@pytest.mark.parametrize(
    ("sobra", "ainda_fala_disso", "ficam"),
    [
        ("Tenho um gato chamado Tom", NAO, ["Tenho um gato chamado Tom"]),
        ("Tenho um peixe chamado Nemo", SIM, []),
        ("Tenho um jacaré", NAO, []),
        (BICHOS, NAO, []),
        ("", NAO, []),
    ],
    ids=["a outra parte", "a parte errada", "palavra nova", "igual", "nada"],
)
def test_de_um_fato_composto_as_palavras_so_podem_sair(dizer, sobra, ainda_fala_disso, ficam):
    texto = dizer("esquecer", "esqueça o peixe", "o peixe", SIM, sobra, ainda_fala_disso)
    assert (memoria.fatos(), memoria.antigos()) == ([CASA, *ficam], [BICHOS])
    assert texto == " ".join([f"Esqueci: “{BICHOS}”.", *(f"Ficou: “{f}”." for f in ficam)])


@pytest.mark.parametrize(
    ("segunda", "saem"), [(SIM, 2), (sim((E_ESTE + ESTE_TAMBEM) / 2), 1)], ids=["certa", "provável"]
)
def test_um_segundo_fato_so_sai_com_mais_certeza(dizer, segunda, saem):
    do_cao = ["Meu cão é o Tom", "Tom tem 3 anos"]
    guardar(*do_cao, "Toco gaita")
    dizer("esquecer", "esqueça meu cão, o tom", "o Tom", SIM, segunda)
    assert (memoria.fatos(), memoria.antigos()) == ([*do_cao[saem:], "Toco gaita"], do_cao[:saem])


def test_o_turno_anterior_diz_o_que_e_isso(dizer, falso):
    agente = criar()
    dizer("pergunta", "onde eu moro?", "Em Curitiba.", agente=agente)
    dizer("esquecer", "esqueça isso", "isso", SIM, agente=agente)
    assert "Em Curitiba." in str(falso.corpos()[1])
    assert memoria.fatos() == [BICHOS]


def test_memoria_esquecer_continua_apagando_de_vez():
    memoria.arquivar(CASA)
    memoria.esquecer("Curitiba")
    assert "Curitiba" not in ler("memoria.json") + ler("memoria.antigos.json")


def o_que_o_modelo_le(falso, agente):
    roteiro(falso, "pergunta", "Não sei.")
    return json.dumps(agente.responder("qual era?").trocas[0].pedido, ensure_ascii=False)


@pytest.mark.parametrize(
    ("valor", "pedido", "falas"),
    [
        ("Água Verde", "esqueça onde eu moro", ["onde moro", SIM]),
        ("Nemo", "esqueça o peixe", ["o peixe", SIM, "Tenho um gato chamado Tom", NAO]),
        ("Tom", "esqueça o gato", ["o gato", SIM, "Tenho um peixe chamado Nemo", NAO]),
    ],
    ids=["inteiro", "a segunda parte", "a primeira parte"],
)
def test_o_que_foi_esquecido_nao_volta_pela_conversa(dizer, falso, valor, pedido, falas):
    agente = criar()
    dizer("pergunta", "qual é o nome?", f"É {valor}.", agente=agente)
    assert dizer("esquecer", pedido, *falas, agente=agente).startswith("Esqueci")
    assert valor not in o_que_o_modelo_le(falso, agente)


def test_o_valor_trocado_sai_da_conversa_e_o_resto_dela_fica(dizer, falso):
    agente = criar()
    dizer("pergunta", "qual é o meu bairro?", "É o Água Verde.", agente=agente)
    dizer("conversa", "que calor", "Beba um suco.", agente=agente)
    dizer(*MUDANCAS["trocar"], agente=agente)
    lido = o_que_o_modelo_le(falso, agente)
    assert "Água Verde" not in lido
    assert all(dito in lido for dito in ("Beba um suco.", "fui pra Natal", molde("agora_sei")))


def test_o_que_foi_desfeito_nao_volta_pela_conversa(dizer, falso):
    agente = criar()
    dizer(*MUDANCAS["guardar"], agente=agente)
    assert "gaita" in o_que_o_modelo_le(falso, agente)
    dizer("desfazer", "desfaça", agente=agente)
    assert "gaita" not in o_que_o_modelo_le(falso, agente)


@pytest.mark.parametrize("outra_conversa", [False, True])
@pytest.mark.parametrize("mudanca", MUDANCAS)
def test_desfazer_devolve_a_memoria_ao_que_era_sem_ir_ao_modelo(
    dizer, falso, mudanca, outra_conversa
):
    agente = criar()
    dizer(*MUDANCAS[mudanca], agente=agente)
    mudaram, idas = set(memoria.fatos()) ^ set(FATOS), len(falso.corpos())
    texto = dizer("desfazer", "desfaça", agente=None if outra_conversa else agente)
    assert (sorted(memoria.fatos()), len(falso.corpos())) == (sorted(FATOS), idas)
    assert texto.startswith("Desfiz")
    assert mudaram and all(f"“{' '.join(fato.split())}”" in texto for fato in mudaram)


def test_so_a_ultima_mudanca_e_desfeita_mesmo_com_uma_pergunta_no_meio(dizer):
    dizer(*MUDANCAS["guardar"])
    dizer(*MUDANCAS["esquecer"])
    dizer("pergunta", "onde eu moro?", "Não sei.")
    dizer("desfazer", "desfaça")
    assert memoria.fatos() == [BICHOS, "Toco gaita", CASA]


def test_dois_fatos_esquecidos_num_pedido_voltam_juntos(dizer):
    guardar("Meu cão é o Tom", "Tom tem 3 anos")
    dizer("esquecer", "esqueça o Tom", "o Tom", SIM)
    assert memoria.fatos() == []
    dizer("desfazer", "desfaça")
    assert sorted(memoria.fatos()) == ["Meu cão é o Tom", "Tom tem 3 anos"]


def test_desfazer_nao_tira_um_fato_que_ja_estava_la_antes_da_troca(dizer):
    guardar(CASA, "Moro em Natal")
    dizer("guardar", "moro em Natal", "Moro em Natal", SIM, NAO, SIM)
    assert memoria.fatos() == ["Moro em Natal"]
    dizer("desfazer", "desfaça")
    assert sorted(memoria.fatos()) == sorted([CASA, "Moro em Natal"])


@pytest.mark.parametrize(
    ("mudanca", "a_mao", "depois"),
    [
        ("guardar", [CASA, "Toco gaita de fole"], [CASA, "Toco gaita de fole"]),
        ("guardar", ["Toco gaita", "Remo"], ["Remo"]),
        ("trocar", ["Moro em Natal", "Remo"], ["Remo", CASA]),
        ("esquecer", [CASA, "Remo"], ["Remo", CASA]),
    ],
    ids=["o mesmo fato", "outros fatos", "depois da troca", "já devolvido"],
)
def test_desfazer_respeita_uma_edicao_a_mao(dizer, mudanca, a_mao, depois):
    dizer(*MUDANCAS[mudanca])
    guardar(*a_mao)
    texto = dizer("desfazer", "desfaça")
    assert sorted(memoria.fatos()) == sorted(depois)
    assert (texto == NADA_A_DESFAZER) == (a_mao == depois)


def test_sem_nada_para_desfazer_o_dono_fica_sabendo(dizer, casa):
    antes = retrato(casa)
    assert (dizer("desfazer", "desfaça"), retrato(casa)) == (NADA_A_DESFAZER, antes)


@pytest.mark.parametrize(
    "estrago", [b"", b'{"entraram": ["To', b"[1]", b'{"entraram": 7}', b"\x89PNG\0"], ids=range(5)
)
def test_com_a_ultima_mudanca_estragada_so_se_perde_o_desfazer(dizer, estrago):
    dizer(*MUDANCAS["guardar"])
    assert "Toco gaita" in ler("memoria.ultima.json")
    Path("memoria.ultima.json").write_bytes(estrago)
    assert dizer("desfazer", "desfaça") == NADA_A_DESFAZER
    dizer(*MUDANCAS["esquecer"])
    dizer("desfazer", "desfaça")
    assert memoria.fatos() == [BICHOS, "Toco gaita", CASA]


def onde_aparece(palavra):
    return [arquivo.name for arquivo in Path().glob("memoria*.json") if palavra in ler(arquivo)]


@pytest.fixture
def sem_a_senha(dizer):
    """Um agente que guardou uma senha, trocou-a, e depois apagou as duas de vez."""
    agente = criar(lambda pergunta: "tulipa" in pergunta)
    dizer("guardar", "a senha é tulipa", "A senha é tulipa", agente=agente)
    dizer("guardar", "a senha é dália", "A senha é dália", NAO, SIM, agente=agente)
    assert "memoria.ultima.json" in onde_aparece("tulipa")
    assert "de vez" in dizer("esquecer", "esqueça a senha", "a senha", SIM, agente=agente)
    return agente


def test_o_que_foi_apagado_de_vez_nao_fica_em_nenhum_arquivo_nem_pode_voltar(dizer, sem_a_senha):
    assert onde_aparece("tulipa") == onde_aparece("dália") == []
    assert (dizer("desfazer", "desfaça"), memoria.fatos()) == (NADA_A_DESFAZER, FATOS)


def test_o_que_foi_apagado_de_vez_nao_volta_pela_conversa(falso, sem_a_senha):
    lido = o_que_o_modelo_le(falso, sem_a_senha)
    assert [flor for flor in ("tulipa", "dália") if flor in lido] == []


@pytest.mark.parametrize(
    ("mudanca", "apagar", "palavra"),
    [
        ("guardar", lambda: memoria.esquecer("gaita"), "gaita"),
        ("trocar", lambda: memoria.esquecer("Natal"), "Natal"),
        ("trocar", lambda: memoria.apagar_antigo(CASA), "Curitiba"),
        ("esquecer", lambda: memoria.apagar_antigo(CASA), "Curitiba"),
    ],
)
def test_apagar_de_vez_por_fora_do_agente_tambem_nao_deixa_rastro(dizer, mudanca, apagar, palavra):
    dizer(*MUDANCAS[mudanca])
    assert "memoria.ultima.json" in onde_aparece(palavra)
    apagar()
    assert onde_aparece(palavra) == []
