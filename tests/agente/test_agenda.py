import subprocess
import sys
from datetime import datetime

import pytest
from apoio import escrever, fala, ler

from kit import ErroDoKit, Recusa
from kit.agente.agenda.arquivo import Agenda
from kit.agente.agenda.datas import resolver
from kit.agente.agenda.pedidos import interpretar
from kit.modelo.cliente import Modelo

TERCA = datetime(2027, 3, 9, 8)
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
        "from kit.agente.agenda.arquivo import Agenda\n"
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
