"""Uma conversa que passa por todos os caminhos do agente. Roda gravada, e ao vivo."""

from apoio import ler

from kit import Agente
from kit.base.texto import contem

PEDIDOS = [
    "minha irmã Clarice mora em Anápolis",
    "como se chama a minha irmã?",
    "e onde ela mora?",
    "valeu, hoje tô de bom humor",
    "na verdade a Clarice se mudou para Uberaba",
    "escreva a cidade dela em cidade.txt",
    "esqueça onde a minha irmã mora",
    "desfaça isso",
]


def oito_turnos():
    contar, perguntar, seguir, conversar, corrigir, escrever, esquecer, desfazer = PEDIDOS
    agente = Agente(".", aprovar=lambda pergunta: "de vez" not in pergunta)

    def dizer(pedido):
        resposta = agente.responder(pedido, print)
        print(f"> {pedido} [{resposta.tipo}]\n{resposta.texto}")
        assert not resposta.falhou
        return resposta.texto

    def da_clarice(cidade):
        fatos = agente.memoria.fatos()
        return [contem(fato, "Clarice") and contem(fato, cidade) for fato in fatos]

    dizer(contar)
    assert da_clarice("Anápolis") == [True]
    irma = dizer(perguntar)
    assert contem(irma, "Clarice") and not contem(irma, "minha irmã")
    assert contem(dizer(seguir), "Anápolis")
    assert not contem(dizer(conversar), "não sei")
    assert da_clarice("Anápolis") == [True]
    dizer(corrigir)
    assert da_clarice("Uberaba") == [True]
    dizer(escrever)
    assert contem(ler("trabalho/cidade.txt"), "Uberaba")
    assert contem(dizer(esquecer), "Esqueci")
    assert agente.memoria.fatos() == []
    assert contem(dizer(desfazer), "Voltou")
    assert da_clarice("Uberaba") == [True]
