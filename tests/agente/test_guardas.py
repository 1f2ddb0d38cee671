"""Um modelo que responde mal, encenado por um servidor de mentira, e o que as guardas deixam."""

from copy import deepcopy

import pytest
from apoio import (
    CAIR,
    FIM,
    NAO,
    SIM,
    SO_RESPONDEM,
    com_logprobs,
    escrever,
    fala,
    guardar,
    oferecidas,
    passo,
    retrato,
    roteiro,
)

from kit import Agente, Memoria
from kit.agente.ajustes import Ajustes
from kit.agente.memoria.busca import ACHADOS, de_onde_veio
from kit.agente.nucleo.redigir import NAO_SABE, SABE
from kit.agente.prompts import molde

FATOS = ["Moro em Curitiba", "Tenho um gato chamado Tom"]
memoria = Memoria("memoria.json")


@pytest.fixture(autouse=True)
def com_fatos():
    guardar(*FATOS)


def somar(a: int, b: int) -> int:
    """Soma dois números."""
    return a + b


def pedir(pedido, ferramentas=(), **ajustes):
    opcoes = {"ferramentas": ferramentas, "ajustes": Ajustes(documentos=False, **ajustes)}
    return Agente(".", aprovar=lambda _: True, **opcoes).responder(pedido)


@pytest.mark.parametrize("nativas", [False, True])
@pytest.mark.parametrize(
    ("tipo", "pedido"),
    [
        ("guardar", "lembre que toco gaita"),
        ("misto", "toco gaita, o que eu estudo?"),
        ("esquecer", "esqueça onde eu moro"),
        ("pergunta", "onde eu moro?"),
        ("consulta", "que arquivos eu tenho?"),
        ("tarefa", 'escreva "x" em b.txt'),
    ],
)
def test_com_um_modelo_mudo_nada_muda_e_nada_e_respondido(falso, casa, tipo, pedido, nativas):
    antes = retrato(casa)
    roteiro(falso, tipo, "")
    resposta = pedir(pedido, ferramentas_nativas=nativas)
    assert (resposta.falhou, resposta.ferramentas, retrato(casa)) == (True, [], antes)
    assert resposta.texto.startswith("Falhei:") and "Curitiba" not in resposta.texto


@pytest.mark.parametrize("tipo", [tipo for tipo in SO_RESPONDEM if tipo != "conversa"])
@pytest.mark.parametrize(
    "mudanca",
    [
        passo("lembrar", fato="Toco gaita"),
        passo("esquecer", fato=FATOS[0]),
        passo("escrever_arquivo", nome="notas.txt", texto="x"),
        passo("acrescentar_linha", nome="notas.txt", itens=["x"]),
    ],
    ids=["lembrar", "esquecer", "escrever", "acrescentar"],
)
def test_uma_pergunta_nunca_muda_a_memoria_nem_os_arquivos(falso, casa, tipo, mudanca):
    antes = retrato(casa)
    roteiro(falso, tipo, mudanca, "Uma reunião.")
    resposta = pedir("o que há em notas.txt?", [somar])
    assert oferecidas(falso.corpos()[0]).keys() == {"somar", "responder"}
    assert [chamada.nome for chamada in resposta.ferramentas] == ["ler_arquivo"]
    comeco = molde("comeco_do_conselho") + " " if tipo == "conselho" else ""
    assert (resposta.texto, retrato(casa)) == (f"{comeco}Uma reunião.", antes)


@pytest.mark.parametrize("ha_notas", [True, False])
def test_um_conselho_so_comeca_por_uma_nota_se_ha_notas(falso, ha_notas):
    guardar(*FATOS if ha_notas else [])
    roteiro(falso, "conselho", "vá")
    texto = pedir("devo ir?").texto
    ultima = falso.corpos()[0]["messages"][-1]
    comeco = molde("comeco_do_conselho")
    esperado = (comeco, f"{comeco} vá") if ha_notas else ("devo ir?", "vá")
    assert (ultima["content"], texto) == esperado


def test_uma_conversa_nao_usa_ferramentas_e_uma_chamada_crua_nao_e_resposta(falso, casa):
    antes = retrato(casa)
    roteiro(falso, "conversa", passo("lembrar", fato="Toco gaita"))
    resposta = pedir("que dia bonito", [somar])
    assert (resposta.falhou, "gaita" in resposta.texto, retrato(casa)) == (True, False, antes)
    assert [corpo.keys() & {"format", "tools"} for corpo in falso.corpos()] == [set()]


def test_uma_pergunta_pode_usar_a_ferramenta_do_aluno(falso):
    roteiro(falso, "geral", passo("somar", a=20, b=22), FIM, "Dá 42.")
    assert tuple(pedir("quanto é 20 mais 22?", [somar])) == ("Dá 42.", 2)
    assert "42" in falso.corpos()[-1]["messages"][-1]["content"]


def hesitando(texto, chance):
    return com_logprobs(texto, {texto.split()[0]: 1 - chance, "Não": chance})


def test_um_fato_lembrado_custa_uma_ida_so_ao_modelo(falso):
    roteiro(falso, "pergunta", hesitando("Em Curitiba.", 1e-9))
    assert pedir("onde eu moro?").texto == "Em Curitiba."
    assert [corpo["logprobs"] for corpo in falso.corpos()] == [True]


def test_quem_quase_comecou_por_nao_diz_que_nao_sabe_e_o_chute_nao_fica_na_conversa(falso):
    agente = Agente(".")
    roteiro(falso, "pergunta", hesitando("É o Rex.", 0.999), NAO)
    assert agente.responder("como se chama o meu cão?").texto == molde("nao_sei")
    assert agente.conversa.ultimo.resposta == molde("nao_sei")


@pytest.mark.parametrize(("confirma", "texto"), [(SIM, "Em Curitiba."), (NAO, molde("nao_sei"))])
def test_quem_hesita_um_pouco_confere_a_resposta_com_a_nota(falso, confirma, texto):
    roteiro(falso, "pergunta", hesitando("Em Curitiba.", (SABE + NAO_SABE) / 2), confirma)
    assert pedir("onde eu moro?").texto == texto
    conferencia = molde("eu_disse", fontes=FATOS[0], resposta="Em Curitiba.")
    assert falso.corpos()[1]["messages"][-1]["content"].startswith(conferencia)


@pytest.mark.parametrize(
    ("resposta", "fontes"),
    [
        ("Em Lages.", ["Renata mora em Lages"]),
        ("A Renata.", ["Renata mora em Lages", "Renata toca gaita"]),
        (
            "Irmã, gaita, Lages.",
            ["Renata mora em Lages", "Renata toca gaita", "Minha irmã é a Renata"],
        ),
    ],
    ids=["uma linha", "duas bastam", "a terceira explica mais"],
)
def test_as_fontes_sao_as_linhas_que_explicam_a_resposta_e_nunca_uma_pergunta(resposta, fontes):
    notas = "- Minha irmã é a Renata\n- Renata mora em Lages\n- Renata toca gaita\n- Tenho um gato"
    achadas = de_onde_veio(resposta, f"{notas}\nRenata, Lages?").split(". ")
    assert sorted(achadas) == sorted(fontes)


@pytest.mark.parametrize(
    ("tipo", "dita"),
    [
        ("pergunta", com_logprobs("Não, em Curitiba.", {"Não": 0.999, "Sim": 0.001})),
        ("pergunta", hesitando("Sim, em Curitiba.", 0.49)),
        ("geral", hesitando("Em Curitiba.", 0.999)),
        ("conversa", hesitando("Em Curitiba.", 0.999)),
        ("pergunta", "Em Curitiba."),
    ],
    ids=["não", "sim", "geral", "conversa", "sem logprobs"],
)
def test_so_um_chute_sobre_o_dono_vira_nao_sei(falso, tipo, dita):
    roteiro(falso, tipo, dita)
    assert pedir("fica no sul?").texto.endswith("Curitiba.")


def test_uma_resposta_cortada_e_anunciada(falso):
    roteiro(falso, "conversa", fala("Era uma", done_reason="length"))
    resposta = pedir("conte uma história")
    assert (resposta.texto, "cortada" in resposta.avisos[0]) == ("Era uma […]", True)


def segundo_turno(falso, quantos):
    """Os fatos que o modelo viu, e as mensagens dos dois turnos."""
    guardar(FATOS[0], *(f"A caixa {n} fica na estante" for n in range(quantos - 1)))
    agente = Agente(".")
    roteiro(falso, "pergunta", "Na estante.", "Em Curitiba.")
    agente.responder("cadê a caixa 7?")
    vistos = agente.responder("onde eu moro?").fatos
    return vistos, *(corpo["messages"] for corpo in falso.corpos())


def test_ate_40_fatos_vao_todos_no_comeco_que_o_servidor_ja_leu(falso):
    vistos, primeiro, segundo = segundo_turno(falso, 40)
    assert vistos == memoria.fatos()
    assert all(fato in primeiro[1]["content"] for fato in vistos)
    assert segundo[: len(primeiro)] == primeiro
    assert segundo[-1] == {"role": "user", "content": "onde eu moro?"}


def test_de_41_fatos_so_vao_os_achados_ao_lado_do_pedido(falso):
    vistos, _, segundo = segundo_turno(falso, 41)
    assert FATOS[0] in vistos and len(vistos) <= ACHADOS
    assert [fato for fato in memoria.fatos() if fato in segundo[-1]["content"]] == vistos
    assert [fato for fato in memoria.fatos() if fato in str(segundo[:-1])] == []


def test_toda_ida_ao_modelo_leva_as_mesmas_opcoes_e_o_mesmo_comeco(falso):
    roteiro(falso, "misto", "Moro em Natal", "Vá à praia.", NAO, SIM)
    pedir("agora moro em Natal, aonde eu vou?", [somar])
    fixos = []
    for corpo in falso.corpos():
        opcoes = {k: v for k, v in corpo["options"].items() if k not in ("num_predict", "stop")}
        fixos.append((corpo["shift"], opcoes, corpo["messages"][0]))
    assert fixos == [fixos[0]] * 4
    assert fixos[0][1]["repeat_penalty"] == 1


@pytest.mark.parametrize("turnos", [0, 2])
def test_aquecer_envia_o_comeco_da_proxima_pergunta(falso, turnos):
    agente = Agente(".")
    roteiro(falso, "pergunta", "Em Curitiba.")
    for _ in range(turnos):
        agente.responder("qual é a minha cidade?")
    agente.aquecer()
    agente.responder("onde eu moro?")
    aquecimento, pergunta = falso.corpos()[turnos:]
    *comeco, aberta = aquecimento["messages"]
    assert [*comeco, aberta | {"content": aberta["content"] + "onde eu moro?"}] == pergunta[
        "messages"
    ]
    assert aquecimento["options"] == pergunta["options"] | {"num_predict": 1}


@pytest.mark.parametrize(
    "resposta",
    [fala("", ("lembrar", {"fato": "Toco gaita"})), (500, {"error": "runner crashed"}), CAIR],
    ids=["responde", "falha", "cai"],
)
def test_aquecer_nao_muda_nada_nem_reclama_do_servidor(falso, casa, capsys, resposta):
    agente = Agente(".", aprovar=pytest.fail)
    roteiro(falso, "conversa", "Olá.", resposta)
    agente.responder("oi")
    escrever("recados.txt", "O portão quebrou")
    arquivos, turnos = retrato(casa), deepcopy(agente.conversa.turnos)
    agente.aquecer()
    assert "O portão quebrou" in str(falso.corpos()[1])
    assert (retrato(casa), agente.conversa.turnos) == (arquivos, turnos)
    assert (agente.conversa.confianca.fontes, *capsys.readouterr()) == ([], "", "")


@pytest.mark.parametrize(
    ("tipo", "dita", "lida"),
    [
        ("pergunta", "Minha tia é a Neide.", "Sua tia é a Neide."),
        ("pergunta", "Minha resposta é Neide.", "Minha resposta é Neide."),
        ("geral", "Minha tia é um amor.", "Minha tia é um amor."),
    ],
)
def test_a_resposta_que_copia_uma_nota_fala_com_o_dono(falso, tipo, dita, lida):
    guardar("Minha tia se chama Neide")
    roteiro(falso, tipo, dita)
    assert pedir("e a tia?").texto == lida
