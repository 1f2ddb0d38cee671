"""Uma conversa que passa por todos os caminhos do agente. Roda gravada, e ao vivo."""

from apoio import ler

from kit import Agente
from kit.base.texto import contem


def oito_turnos():
    agente = Agente(".", aprovar=lambda pergunta: "de vez" not in pergunta)

    def dizer(pedido):
        resposta = agente.responder(pedido, print)
        print(f"> {pedido} [{resposta.tipo}]\n{resposta.texto}")
        assert not resposta.falhou
        return resposta.texto

    def da_clarice(cidade):
        fatos = agente.memoria.fatos()
        return [contem(fato, "Clarice") and contem(fato, cidade) for fato in fatos]

    dizer("minha irmã Clarice mora em Anápolis")
    assert da_clarice("Anápolis") == [True]
    assert contem(dizer("como se chama a minha irmã?"), "Clarice")
    assert contem(dizer("e onde ela mora?"), "Anápolis")
    assert not contem(dizer("valeu, hoje tô de bom humor"), "não sei")
    assert da_clarice("Anápolis") == [True]
    dizer("na verdade a Clarice se mudou para Uberaba")
    assert da_clarice("Uberaba") == [True]
    dizer("escreva a cidade dela em cidade.txt")
    assert contem(ler("trabalho/cidade.txt"), "Uberaba")
    assert contem(dizer("esqueça onde a minha irmã mora"), "Esqueci")
    assert agente.memoria.fatos() == []
    assert contem(dizer("desfaça isso"), "Voltou")
    assert da_clarice("Uberaba") == [True]
