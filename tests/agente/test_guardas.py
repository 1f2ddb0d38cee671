"""Um modelo que responde mal, encenado por um servidor de mentira, e o que as guardas deixam."""

import pytest
from apoio import (
    FIM,
    NAO,
    SO_RESPONDEM,
    com_logprobs,
    fala,
    guardar,
    oferecidas,
    passo,
    retrato,
    roteiro,
)

from kit import Agente, Memoria
from kit.agente.ajustes import Ajustes
from kit.agente.memoria.busca import ACHADOS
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
        passo("acrescentar_linha", nome="notas.txt", item="x"),
    ],
    ids=["lembrar", "esquecer", "escrever", "acrescentar"],
)
def test_uma_pergunta_nunca_muda_a_memoria_nem_os_arquivos(falso, casa, tipo, mudanca):
    antes = retrato(casa)
    roteiro(falso, tipo, mudanca, "Uma reunião.")
    resposta = pedir("o que há em notas.txt?", [somar])
    assert oferecidas(falso.corpos()[0]).keys() == {"somar", "responder"}
    assert [chamada.nome for chamada in resposta.ferramentas] == ["ler_arquivo"]
    assert (resposta.texto, retrato(casa)) == ("Uma reunião.", antes)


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
    roteiro(falso, "misto", FIM, "Vá à praia.", "Moro em Natal", NAO)
    pedir("agora moro em Natal, aonde eu vou?", [somar])
    fixos = []
    for corpo in falso.corpos():
        opcoes = {k: v for k, v in corpo["options"].items() if k not in ("num_predict", "stop")}
        fixos.append((corpo["shift"], opcoes, corpo["messages"][0]))
    assert fixos == [fixos[0]] * 4
    assert fixos[0][1]["repeat_penalty"] == 1
