"""Guardar: ver se vale a pena, escrever o fato, e tirar da frente o que ele desmente."""

from kit.agente.nucleo.perguntas import chance_de_sim, completar
from kit.agente.prompts import molde
from kit.agente.vez import Vez

# Os limiares saem de `curso bancada decisoes`.
DUVIDA, CERTEZA = 0.25, 0.85  # entre os dois, o roteador não decide sozinho
VALE_GUARDAR = 0.42
CONVIVEM, DESMENTE = 0.25, 0.36  # abaixo do primeiro, a segunda pergunta nem é feita


def chance_de_valer(vez: Vez) -> float:
    """A mensagem conta um fato que vale guardar? O modelo só é ouvido se o roteador hesita."""
    conta_um_fato = vez.chances["guardar"] + vez.chances["misto"]
    if conta_um_fato < DUVIDA:
        return conta_um_fato
    if not vez.ajustes.guardar_sem_pedir:
        return chance_de_sim(vez, molde("pediu", pedido=vez.pedido))
    if conta_um_fato > CERTEZA:
        return conta_um_fato
    segunda_opiniao = chance_de_sim(vez, molde("vale_guardar", pedido=vez.pedido))
    return (conta_um_fato + segunda_opiniao) / 2


def escrever_o_fato(vez: Vez) -> str:
    qual = "qual_fato" if vez.tipo == "guardar" else "de_passagem"
    fato = completar(vez, molde(qual, pedido=vez.pedido), molde("comeco_do_fato"))
    return vez.fiel(fato)


def chance_de_desmentir(vez: Vez, antigo: str, novo: str) -> float:
    """Duas redações da mesma pergunta erram em lugares diferentes, e a média erra menos."""
    brigam = 1 - chance_de_sim(vez, molde("convivem", antigo=antigo, novo=novo))
    if brigam < CONVIVEM:
        return brigam
    venceu = chance_de_sim(vez, molde("venceu", antigo=antigo, novo=novo))
    return (brigam + venceu) / 2


def guardar(vez: Vez, fato: str) -> None:
    """Um fato antigo fica, ou sai inteiro. Nada o reescreve."""
    for antigo in vez.parecidos(fato, 2):
        if chance_de_desmentir(vez, antigo, fato) > DESMENTE:
            vez.mudar_a_memoria("lembrar", fato=fato, no_lugar_de=antigo)
            return
    vez.mudar_a_memoria("lembrar", fato=fato)
