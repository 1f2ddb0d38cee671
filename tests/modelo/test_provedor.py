"""CURSO_PROVEDOR=openai: na rota /v1 de um Ollama de verdade, e num servidor que falha."""

import json
import os

import pytest
from apoio import agente, curso, da_aula, guardar, porta_livre, retrato

from kit import Agente, ErroDoKit
from kit.modelo.cliente import Modelo
from kit.modelo.provedor.traducao import para_openai

CHAVE = "sk-segredo-4417"
OI = {"messages": [{"role": "user", "content": "oi"}]}


def dito(texto, **mensagem):
    escolha = {"message": {"content": texto, **mensagem}, "finish_reason": "stop"}
    return 200, {"choices": [escolha], "usage": {"prompt_tokens": 9, "completion_tokens": 2}}


def erro(status, texto):
    return status, {"error": {"message": texto}}


def escolher(monkeypatch, url):
    monkeypatch.setenv("CURSO_PROVEDOR", "openai")
    monkeypatch.setenv("OPENAI_BASE_URL", f"{url}/v1")
    monkeypatch.setenv("OPENAI_API_KEY", CHAVE)


@pytest.fixture
def provedor(falso, monkeypatch):
    """Só há o provedor: o Ollama está desligado."""
    escolher(monkeypatch, falso.url)
    monkeypatch.setenv("OLLAMA_URL", f"http://127.0.0.1:{porta_livre()}")
    return falso


def test_na_rota_v1_do_ollama(real, monkeypatch):
    esquema = {"type": "object", "properties": {"cor": {"enum": ["azul"]}}, "required": ["cor"]}
    pedido = OI | {"options": {"num_predict": 20}}
    nativa = Modelo().conversar(pedido)
    escolher(monkeypatch, os.environ["OLLAMA_URL"])
    assert Modelo().conversar(pedido).tokens_lidos == nativa.tokens_lidos
    assert json.loads(Modelo().conversar(OI | {"format": esquema}).texto) == {"cor": "azul"}
    assert Agente().responder("bom dia").tipo


def test_o_aviso_vem_uma_vez_e_a_chave_nao_fica_em_lugar_nenhum(provedor, casa):
    guardar("Toco gaita")
    provedor.chat(dito("Gaita."))
    fim = agente("--json", "o que eu toco?")
    assert json.loads(fim.stdout)["resposta"] == "Gaita."
    assert fim.stderr.count("memória sai desta máquina") == 1
    medida = curso("medir", "--conjunto", "casos", "--casos", _um_caso(casa), "--salvar", "m.json")
    assert "memória sai desta máquina" in medida.stderr and (casa / "m.json").exists()
    assert CHAVE not in f"{fim}{medida}{retrato(casa)}"


def _um_caso(casa):
    caso = '[[caso]]\nid = "a"\ntipo = "geral"\nmemoria = []\npedido = "2+2?"\nespera = ["4"]\n'
    (casa / "um.toml").write_text(caso, encoding="utf-8")
    return "um.toml"


@pytest.mark.parametrize(
    ("resposta", "cura"),
    [
        (erro(401, f"Incorrect API key: {CHAVE}"), "Confira OPENAI_API_KEY"),
        (erro(429, "slow down"), "pediu calma"),
        (erro(400, f"estranhei {CHAVE}"), "400: estranhei …"),
        ((200, "<html>"), "não fala o protocolo"),
    ],
    ids=["401", "429", "400", "html"],
)
def test_cada_falha_tem_uma_cura(provedor, resposta, cura):
    provedor.chat(resposta)
    fim = agente("oi")
    assert (fim.returncode, cura in fim.stderr) == (1, True), fim.stderr
    assert CHAVE not in fim.stderr and "Traceback" not in fim.stderr


def test_um_429_passageiro_e_repetido(provedor):
    provedor.chat(erro(429, "slow down"), dito("Olá."))
    assert Modelo().conversar(OI).texto == "Olá."


def test_sem_esquema_no_provedor_ele_vai_no_prompt(provedor):
    sem = erro(400, "response_format is not supported")
    provedor.chat(sem, dito('```json\n{"cor": "azul"}\n```'))
    esquema = {"type": "object", "properties": {"cor": {"enum": ["azul"]}}}
    assert json.loads(Modelo().conversar(OI | {"format": esquema}).texto) == {"cor": "azul"}
    segundo = provedor.corpos()[1]
    assert "response_format" not in segundo and '"enum"' in segundo["messages"][-1]["content"]


def test_sem_prefixo_no_provedor_a_mensagem_diz_o_que_usar(provedor):
    provedor.chat(erro(400, "the last message must be from the user"))
    with pytest.raises(ErroDoKit, match="não aceita um prefixo.*Use o esquema"):
        Modelo().conversar({"messages": [*OI["messages"], {"role": "assistant", "content": "{"}]})


def test_o_agente_da_aula_4_chama_ferramentas_pelo_provedor(provedor):
    chamada = {"id": "x", "function": {"name": "lembrar", "arguments": '{"fato": "Toco gaita"}'}}
    provedor.chat(dito(None, tool_calls=[chamada]), dito("Guardei."))
    nomes = da_aula(4)
    assert nomes["responder"]("lembre que toco gaita") == ("Guardei.", 2)
    *_, pedida, resultado = provedor.corpos()[1]["messages"]
    assert resultado["tool_call_id"] == pedida["tool_calls"][0]["id"]
    assert nomes["memoria"].fatos() == ["Toco gaita"]


def test_com_um_provedor_o_agente_pronto_usa_o_laco_nativo(provedor):
    chamada = {"id": "x", "function": {"name": "lembrar", "arguments": '{"fato": "Toco gaita"}'}}
    provedor.chat(dito(None, tool_calls=[chamada]), dito("Certo."))
    pronto = Agente()
    assert tuple(pronto.responder("lembre que toco gaita")) == ("Certo. Anotei: “Toco gaita”.", 2)
    assert pronto.memoria.fatos() == ["Toco gaita"]
    for corpo in provedor.corpos():
        assert corpo.keys() & {"tools", "logprobs", "response_format"} == {"tools"}
        assert corpo["messages"][-1]["role"] != "assistant"


def test_nada_que_so_o_ollama_entende_vai_ao_provedor():
    corpo = Modelo("m").corpo(OI | {"truncate": False, "options": {"num_ctx": 4096}})
    campos = {"model", "messages", "temperature", "seed", "max_tokens", "reasoning_effort"}
    assert set(para_openai(corpo)) == campos


@pytest.mark.parametrize("variavel", ["OPENAI_BASE_URL", "OPENAI_API_KEY", "MODELO"])
def test_faltando_uma_variavel_nada_e_enviado(provedor, monkeypatch, variavel):
    monkeypatch.delenv(variavel)
    with pytest.raises(ErroDoKit, match=variavel):
        Modelo().conversar(OI)
    assert provedor.pedidos == []
