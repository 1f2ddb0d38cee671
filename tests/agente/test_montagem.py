import pytest
from apoio import da_aula, fala, guardar, ler

from kit.agente.contexto.montagem import montar
from kit.avaliacao.medicao import referencia
from kit.modelo.cliente import Modelo
from kit.modelo.gravacoes import canonico
from kit.paineis.montagem import como_na_aula_4


@pytest.mark.parametrize("fatos", [[], ["Toco gaita", "Moro em Itu"]])
def test_a_montagem_mais_simples_do_kit_e_a_da_aula_4(falso, fatos):
    guardar(*fatos)
    falso.chat(fala("Oi."))
    da_aula(4)["responder"]("oi")
    partes = como_na_aula_4("oi", ler("instrucoes.md").strip(), fatos)
    assert canonico(Modelo().corpo(montar(partes))) == canonico(falso.corpos()[0])


def test_o_pedido_da_aula_4_e_o_da_medicao_de_referencia(falso, monkeypatch):
    """Se este teste falhar, a linha de base mudou, e todos os números precisam ser refeitos."""
    monkeypatch.setenv("MODELO", referencia("aula4").modelo)
    medido = referencia("aula4").execucoes[0]
    guardar(*medido.caso.memoria)
    primeira, segunda = medido.final.trocas
    falso.chat((200, primeira.resposta), (200, segunda.resposta))
    da_aula(4)["responder"](medido.caso.pedido)
    assert canonico(falso.corpos()) == canonico([primeira.pedido, segunda.pedido])
