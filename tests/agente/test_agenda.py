import subprocess
import sys
from datetime import datetime

import pytest
from apoio import FIM, escrever, fala, ler, oferecidas, passo, roteiro

from kit import Agente, ErroDoKit, Recusa
from kit.agente.agenda import Agenda
from kit.agente.agenda.datas import resolver
from kit.formato.pedidos import interpretar
from kit.modelo.cliente import Modelo

SEGUNDA, TERCA = datetime(2027, 3, 8, 8), datetime(2027, 3, 9, 8)
CERTO = '{"funcao": "desmarcar_reuniao", "parametros": {"id": 12}}'


def agenda(aprovar=None):
    return Agenda("agenda.json", lambda: TERCA, aprovar)


@pytest.mark.parametrize(
    ("quando", "data"),
    [
        ("amanhã ao meio-dia", "2027-03-10 12:00"),
        ("depois de amanhã às três e meia da tarde", "2027-03-11 15:30"),
        ("sexta-feira, 14h30", "2027-03-12 14:30"),
        ("terça às 9", "2027-03-16 09:00"),
        ("sexta da semana que vem às 9h", "2027-03-19 09:00"),
        ("daqui a dois dias, 10:05", "2027-03-11 10:05"),
        ("dia 5 às 8h", "2027-04-05 08:00"),
        ("5 de janeiro às 8h", "2028-01-05 08:00"),
        ("22/03/27 10h", "2027-03-22 10:00"),
        ("2027-12-01T18:45", "2027-12-01 18:45"),
        ("hoje às 8 da noite", "2027-03-09 20:00"),
    ],
)
def test_datas(quando, data):
    assert resolver(quando, TERCA) == datetime.fromisoformat(data)


@pytest.mark.parametrize(
    ("quando", "data"),
    [
        ("amanhã às 15h", "2027-03-09 15:00"),
        ("na sexta às 10h", "2027-03-12 10:00"),
        ("na quinta às 9h", "2027-03-11 09:00"),
        ("hoje às 16h", "2027-03-08 16:00"),
        ("amanhã à tarde às 3h", "2027-03-09 15:00"),
        ("amanhã à tarde, às 3h", "2027-03-09 15:00"),
        ("amanhã à noite, às 8", "2027-03-09 20:00"),
        ("hoje à noite às 8", "2027-03-08 20:00"),
        ("dia 20 do mês que vem às 9h", "2027-04-20 09:00"),
        ("amanhã das 14 às 15h", "2027-03-09 14:00"),
        ("amanhã das 9 às 11", "2027-03-09 09:00"),
        ("amanhã às 14.30", "2027-03-09 14:30"),
        ("amanhã às 10.30", "2027-03-09 10:30"),
        ("amanhã às 10h", "2027-03-09 10:00"),
        ("hoje à meia-noite", "2027-03-09 00:00"),
    ],
)
def test_as_horas_do_jeito_que_as_pessoas_dizem(quando, data):
    assert resolver(quando, SEGUNDA) == datetime.fromisoformat(data)


def pedir(pedido, minha):
    return Agente(ferramentas=minha.ferramentas, relogio=minha.relogio).responder(pedido)


@pytest.mark.parametrize(
    ("dia", "hora", "inicio"),
    [
        ("amanhã", "15:00", "2027-03-09 15:00"),
        ("sexta", "10:00", "2027-03-12 10:00"),
        ("20", "3:00 da tarde", "2027-03-20 15:00"),
        ("hoje", "16:00", "2027-03-08 16:00"),
        ("hoje", "8 da noite", "2027-03-08 20:00"),
        ("hoje", "meia-noite", "2027-03-09 00:00"),
        ("dia 20 do mês que vem", "09:00", "2027-04-20 09:00"),
        ("5 de abril", "14:30", "2027-04-05 14:30"),
        ("dia 30 de fevereiro", "10:00", None),
        ("amanhã", "25:00", None),
        ("logo mais", "10:00", None),
    ],
)
def test_o_modelo_diz_o_dia_e_a_hora_e_o_codigo_faz_a_conta(falso, dia, hora, inicio):
    minha = Agenda("agenda.json", lambda: SEGUNDA)
    roteiro(falso, "tarefa", passo("marcar_reuniao", dia=dia, hora=hora, titulo="x"), FIM)
    texto = pedir("reunião de 1h na segunda sala", minha).texto
    assert [f"{r.data:%Y-%m-%d %H:%M}" for r in minha.reunioes()] == [inicio] * bool(inicio)
    assert {"marcar_reuniao", "responder"} & {*oferecidas(falso.corpos()[0])} == {"marcar_reuniao"}
    if inicio:
        assert f"{datetime.fromisoformat(inicio):%d/%m/%Y, às %Hh%M}" in texto
    else:
        assert texto.startswith("Parei. Não fiz marcar_reuniao")


@pytest.mark.parametrize(
    ("pedido", "dita", "periodo", "hora"),
    [
        ("amanhã à noite, às 7", "7", "à noite", 19),
        ("amanhã de tarde, às 3", "3:00", "de tarde", 15),
        ("amanhã às 9h, que à tarde eu viajo", "9h", "à tarde", 9),
        ("amanhã às 7", "7", "", 7),
    ],
)
@pytest.mark.parametrize(
    ("ferramenta", "qual"), [("marcar_reuniao", {"titulo": "x"}), ("remarcar_reuniao", {"id": 1})]
)
def test_o_periodo_vem_do_pedido_mesmo_que_o_modelo_o_omita(
    falso, ferramenta, qual, pedido, dita, periodo, hora
):
    minha = Agenda("agenda.json", lambda: SEGUNDA)
    minha.marcar_reuniao("sexta 9h", "ensaio", [])
    roteiro(falso, "tarefa", passo(ferramenta, dia="amanhã", hora=dita, **qual), FIM)
    pedir(pedido, minha)
    assert oferecidas(falso.corpos()[0])[ferramenta]["periodo"] == [periodo]
    assert minha.reunioes()[0].data == datetime(2027, 3, 9, hora)


def test_um_periodo_que_o_dono_nao_disse_e_recusado(falso):
    minha = Agenda("agenda.json", lambda: SEGUNDA)
    inventado = passo("marcar_reuniao", dia="amanhã", hora="7", titulo="x", periodo="à noite")
    roteiro(falso, "tarefa", inventado, FIM)
    assert pedir("amanhã às 7", minha).texto.startswith("Parei. Não fiz marcar_reuniao: `periodo`")
    assert minha.reunioes() == []


def test_uma_hora_da_manha_nao_vira_noite_por_causa_do_resto_do_pedido(falso):
    minha = Agenda("agenda.json", lambda: SEGUNDA)
    roteiro(
        falso, "tarefa", passo("marcar_reuniao", dia="amanhã", hora="9 da manhã", titulo="x"), FIM
    )
    pedir("marque amanhã às 9 da manhã com o turno da noite", minha)
    assert minha.reuniao(1).data == datetime(2027, 3, 9, 9)


def test_a_cada_pedido_so_se_remarca_uma_reuniao_que_existe(falso):
    minha = agenda(lambda _: True)
    agente = Agente(ferramentas=minha.ferramentas, relogio=minha.relogio)
    for dia in ("quarta", "quinta", "sexta"):
        minha.marcar_reuniao(f"{dia} 9h", "ensaio", [])
    minha.desmarcar_reuniao(2)
    roteiro(falso, "tarefa", passo("remarcar_reuniao", id=2, dia="sábado"), FIM)
    texto = agente.responder("passe o ensaio para sábado").texto
    assert oferecidas(falso.corpos()[0])["remarcar_reuniao"]["id"] == [1, 3]
    assert texto.startswith("Parei. Não fiz remarcar_reuniao: `id`")


def test_remarcar_sem_dizer_a_hora_mantem_a_hora(falso):
    minha = Agenda("agenda.json", lambda: SEGUNDA)
    minha.marcar_reuniao("amanhã 9h30", "ensaio", [])
    roteiro(falso, "tarefa", passo("remarcar_reuniao", id=1, dia="sexta"), FIM)
    assert "era terça, 09/03/2027" in pedir("passa pra sexta", minha).texto
    assert minha.reuniao(1).data == datetime(2027, 3, 12, 9, 30)


@pytest.mark.parametrize(
    "quando", ["30/02 às 10h", "amanhã às 25h", "amanhã", "às 9h", "ontem 9h", ""]
)
def test_datas_recusadas(quando):
    with pytest.raises(Recusa):
        agenda().marcar_reuniao(quando, "x", [])
    assert agenda().reunioes() == []


def test_desmarcar_pergunta_antes_e_o_numero_nao_e_reaproveitado():
    agenda().marcar_reuniao("sexta 9h", "ensaio", ["Bia"])
    assert "ensaio" in agenda().consultar_agenda_usuario("bia")
    assert agenda().consultar_agenda_usuario("Caio") == "nenhuma reunião marcada"
    for id_, aprovar in [(1, None), (2, lambda _: True)]:
        with pytest.raises(Recusa):
            agenda(aprovar).desmarcar_reuniao(id_)
    agenda(lambda pergunta: "ensaio" in pergunta).desmarcar_reuniao(1)
    agenda().marcar_reuniao("sexta 9h", "outro", [])
    assert [reuniao.id for reuniao in agenda().reunioes()] == [2]


def test_uma_agenda_estragada_fica_intacta():
    escrever("agenda.json", '{"reunioes": [{"id": 1}]}')
    with pytest.raises(ErroDoKit, match="`reunioes.0.data` está faltando"):
        agenda().marcar_reuniao("sexta 9h", "x", [])
    assert ler("agenda.json") == '{"reunioes": [{"id": 1}]}'


def test_quatro_processos_nao_perdem_reunioes():
    codigo = (
        "from kit.agente.agenda import Agenda\n"
        "for _ in range(10): Agenda('agenda.json').marcar_reuniao('amanhã 9h', 'x', [])"
    )
    for processo in [subprocess.Popen([sys.executable, "-c", codigo]) for _ in range(4)]:
        processo.wait()
    assert sorted(reuniao.id for reuniao in agenda().reunioes()) == list(range(1, 41))


def test_o_erro_volta_ao_modelo_e_as_tentativas_acabam(falso):
    falso.chat(fala("Claro!"), fala(CERTO))
    assert interpretar(Modelo(), "x", "prompt").objeto.root.parametros.id == 12
    assert "não é um JSON válido" in falso.corpos()[1]["messages"][-1]["content"]
    falso.chat(fala("{}"))
    saida = interpretar(Modelo(), "x", "prompt")
    assert (len(saida.trocas), saida.valor) == (3, None)


def test_um_molde_que_nao_continua_e_denunciado(falso):
    falso.chat(fala(CERTO))
    assert "recomeça" in interpretar(Modelo(), "x", "prefixo").erro


def test_um_json_cortado_nao_e_lido_mesmo_que_pareca_inteiro(falso):
    falso.chat(fala(CERTO, done_reason="length"))
    assert interpretar(Modelo(), "x", "modo_json").valor is None
