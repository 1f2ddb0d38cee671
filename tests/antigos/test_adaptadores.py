"""Programas escritos para outras versões do curso, rodando nesta."""

import copy
import json
import sys
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest
from apoio import RAIZ, da_aula, em_json, escrever, fala, guardar, ler, python, roteiro
from kit.agente.subagente import como_ferramenta

import kit
from kit import Agente
from kit.agente.casa import mobiliar
from kit.agente.ferramentas import Ferramenta
from kit.avaliacao import filho
from kit.curso import meu_agente
from kit.paineis import escada, montagem

DA_AULA_7 = RAIZ / "kit/aula7/agente.py"
FATO = "Meu cachorro se chama Thor"


def test_quem_mexe_nas_pecas_antigas_e_atendido_pelo_agente_antigo(falso):
    aula7, marcadas = da_aula(7), []
    aula7["TIPOS"]["agenda"] = "manda marcar"
    aula7["FUNCOES"]["marcar"] = lambda dia: marcadas.append(dia) or "marcada"
    aula7["OFERTAS"]["agenda"] = [aula7["descrever"]("marcar", "Marca.", dia="Quando.")]
    passo = {"name": "marcar", "arguments": {"dia": "quinta"}}
    falso.chat(em_json({"tipo": "agenda"}), em_json(passo), fala("Pronto."))
    assert (aula7["responder"]("marque quinta"), marcadas) == (("Pronto.", 2), ["quinta"])


def test_um_cliente_trocado_atende_o_agente_da_aula_7(falso, monkeypatch):
    monkeypatch.delitem(sys.modules, "kit.aula7.agente", raising=False)
    aula7 = import_module("kit.aula7.agente")
    resposta = SimpleNamespace(message=SimpleNamespace(content="Thor.", tool_calls=None))
    monkeypatch.setattr(aula7, "cliente", SimpleNamespace(chat=lambda *_, **__: resposta))
    assert (aula7.responder("qual o nome do meu cachorro?")[0], falso.corpos()) == ("Thor.", [])


def test_o_agente_da_aula_7_e_um_agente_do_kit(falso, casa):
    falso.chat(fala("Olá."))
    agente = da_aula(7)["agente"]
    assert (type(agente), agente.casa, falso.corpos()) == (kit.Agente, casa, [])
    assert "Olá." in agente.responder("bom dia").texto


def test_a_resposta_e_um_par_e_tem_os_atributos(falso, capsys):
    falso.chat(fala(FATO))
    recibo, pedacos = f"Anotei: “{FATO}”.", []
    resposta = da_aula(7)["responder"](f"lembre: {FATO}", None, ao_escrever=pedacos.append)
    assert resposta == copy.copy(resposta) == (resposta.texto, resposta.rodadas) == (recibo, 2)
    assert [(c.nome, c.argumentos) for c in resposta.ferramentas] == [("lembrar", {"fato": FATO})]
    assert (resposta.avisos, pedacos, capsys.readouterr().out) == ([], [recibo], "")


def test_a_resposta_diz_que_fatos_o_modelo_viu(falso):
    guardar(FATO)
    falso.chat(fala("Thor."))
    assert da_aula(7)["responder"]("como se chama o meu cachorro?\n- diga logo").fatos == [FATO]


def test_o_json_sai_limpo_mesmo_com_uma_aprovacao_negada(falso):
    chamada = ("escrever_arquivo", {"nome": "notas.txt", "texto": "a -> b"})
    falso.chat(fala("", chamada), fala("Pronto.", eval_count=7))
    fim = python(DA_AULA_7, "escreva em notas.txt", "--json", entrada="não\n")
    objeto = json.loads(fim.stdout)
    assert (objeto["resposta"], objeto["rodadas"], objeto["tokens"]) == ("Pronto.", 2, 7)
    assert {"segundos", "fatos", "citacao", "avisos"} <= objeto.keys()
    [chamada] = objeto["ferramentas"]
    assert (chamada["argumentos"]["texto"], chamada["recusada"]) == ("a -> b", True)
    assert "[s/N]" in fim.stderr


def test_sem_pedido_a_aula_7_conversa(falso):
    falso.chat(fala(FATO), fala("De nada."))
    fim = python(DA_AULA_7, entrada=f"lembre: {FATO}\n\nobrigado\nsair\nmais um\n")
    assert (fim.returncode, fim.stdout.count("rodada(s))")) == (0, 2)
    assert fim.stdout.startswith(f'[ferramenta] lembrar {{"fato": "{FATO}"}} -> ')


def test_um_pedido_pode_comecar_com_hifen_e_o_json_nao_muda_o_que_vai_ao_modelo(falso):
    falso.chat(fala("Sim."))
    assert python(DA_AULA_7, "-x", "é frio?").stdout == "Sim.\n(1 rodada(s))\n"
    sem_json = falso.corpos()
    falso.pedidos.clear()
    python(DA_AULA_7, "--json", "--", "-x", "é frio?")
    assert falso.corpos() == sem_json


def test_quem_mede_nao_confunde_o_arquivo_com_o_agente_do_rodape(monkeypatch):
    monkeypatch.setitem(sys.modules, "agente", None)
    filho.carregar(escrever("agente.py", f"{ler(DA_AULA_7)}extras = []\n"), ["enviar_mensagem"])
    medido = sys.modules["agente"]
    assert (len(medido.extras), medido.agente.extras) == (1, [])


def test_uma_copia_da_aula_7_ainda_pode_ser_trocada_pelo_agente_pronto(casa):
    escrever("agente.py", ler(DA_AULA_7))
    assert meu_agente.carregar(casa).casa == casa
    assert meu_agente.reconstruir(Path("agente.py")).startswith("Pronto")


def enviado_por(painel, falso):
    falso.pedidos.clear()
    falso.chat(fala("Oi."))
    painel.enviar()
    assert "Oi." in painel.resposta.value
    return falso.corpos()


@pytest.mark.parametrize("degrau", [0, 7])
def test_a_escada_leva_a_conversa_e_as_instrucoes_ao_modelo(falso, degrau):
    painel = montagem.PainelDaEscada("e a dele?", [("Sou a Lia", "Olá, Lia")], "Fale como pirata.")
    painel.degrau.index = degrau
    sistema = enviado_por(painel, falso)[0]["messages"][0]["content"]
    assert sistema.startswith("Fale como pirata.")
    assert "Dono: Sou a Lia\nVocê: Olá, Lia" in sistema


def test_so_com_o_pedido_as_duas_escadas_enviam_o_mesmo(falso):
    antiga, nova = montagem.PainelDaEscada("oi"), escada.PainelDaEscada("oi")
    assert enviado_por(antiga, falso) == enviado_por(nova, falso)


def test_um_subagente_nao_muda_a_propria_memoria_a_mando_de_outro(falso):
    sub = Agente(mobiliar(Path("outra")))
    ferramenta = Ferramenta(como_ferramenta(sub, "porteiro", "Sabe do prédio."))
    roteiro(falso, "guardar", "Toco gaita")
    assert ferramenta.executar({"pedido": "lembre que toco gaita"}).startswith("Não fiz lembrar")
    assert sub.memoria.fatos() == []
    roteiro(falso, "conversa", "")
    assert ferramenta.executar({"pedido": "oi"}).startswith("recusado: Falhei")
