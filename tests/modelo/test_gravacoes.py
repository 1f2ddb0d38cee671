import pytest
from apoio import agente, fala

from kit import conectar
from kit.erros import NaoGravado
from kit.modelo import gravacoes
from kit.modelo.cliente import Modelo

DA_AULA_1 = [{"role": "user", "content": "Qual é a capital do Brasil?"}]


def test_os_dois_clientes_acham_a_mesma_gravacao_sem_servidor(gravado, capsys):
    troca = Modelo().conversar({"messages": DA_AULA_1})
    oficial = conectar().chat("outro", DA_AULA_1, options=troca.pedido["options"], think=False)
    assert troca.gravada
    assert troca.segundos > 0
    assert oficial.message.content == troca.texto != ""
    assert "[gravado] smollm3-curso" in capsys.readouterr().err


def test_um_pedido_quase_igual_nao_serve(gravado):
    with pytest.raises(NaoGravado):
        Modelo().conversar(
            {"messages": [{"role": "user", "content": "Qual é a capital do Brasil"}]}
        )


def test_a_chave_ignora_ordem_vazios_e_quebras_do_windows():
    chave = gravacoes.chave("chat", {"a": "x\ny", "b": 0})
    assert gravacoes.chave("chat", {"b": 0.0, "tools": [], "c": None, "a": "x\r\ny"}) == chave
    assert gravacoes.chave("chat", {"a": "x\ny"}) != chave


def test_o_agente_nao_recorre_as_gravacoes():
    assert agente("Leia notas.txt e diga a que horas é a reunião.").returncode == 1


def test_gravar_so_pede_o_que_falta(falso, gravado, monkeypatch, tmp_path):
    monkeypatch.setenv(gravacoes.DESTINO, str(tmp_path / "novas.jsonl"))
    falso.chat(fala("de mentira"))
    try:
        for mensagens in [DA_AULA_1, *[[{"role": "user", "content": "inédito"}]] * 2]:
            Modelo().conversar({"messages": mensagens})
    finally:
        gravacoes.todas.cache_clear()
    assert len(falso.corpos()) == len(gravacoes.ler(tmp_path / "novas.jsonl")) == 1


def test_cada_gravacao_e_do_pedido_que_diz_ser():
    for chave, gravacao in gravacoes.todas().items():
        assert gravacoes.chave(gravacao["rota"], gravacao["pedido"]) == chave
        if gravacao["rota"] == "chat" and "resposta" in gravacao:
            assert gravacao["resposta"]["model"] == gravacao["pedido"]["model"]


def test_toda_resposta_gravada_e_do_modelo_de_referencia():
    chats = [
        g["resposta"] for g in gravacoes.todas().values() if "message" in g.get("resposta", {})
    ]
    assert {resposta["model"] for resposta in chats} == {"smollm3-curso"}


def test_nenhuma_gravacao_tem_um_caminho_da_maquina():
    assert ".ollama" not in str(gravacoes.todas())
