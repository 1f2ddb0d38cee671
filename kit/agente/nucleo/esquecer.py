"""Esquecer: o modelo diz o assunto, a busca indica uns fatos, e ele confirma um por um."""

from kit.agente.nucleo.perguntas import chance_de_sim, completar
from kit.agente.prompts import molde
from kit.agente.vez import Vez
from kit.base.texto import palavras

E_ESTE, ESTE_TAMBEM = 0.2, 0.6  # para tirar um segundo fato, é preciso mais certeza


def qual_o_assunto(vez: Vez) -> str:
    comeco = molde("comeco_do_assunto")
    assunto = completar(vez, molde("qual_assunto", pedido=vez.pedido), comeco)
    if palavras(assunto) == palavras(vez.pedido):  # ele só copiou o que estava entre aspas
        assunto = completar(vez, vez.pedido, comeco)
    return assunto


def chance_de_ser_este(vez: Vez, fato: str, assunto: str) -> float:
    chances = []
    for versao in vez.versoes(fato):
        pergunta = molde("e_este", fato=versao, assunto=assunto)
        chances.append(chance_de_sim(vez, pergunta))
    return max(chances)


def o_que_sobra(vez: Vez, fato: str, assunto: str) -> str:
    """De um fato que junta duas coisas, pode ficar uma. As palavras dele só podem sair."""
    if " e " not in fato:
        return ""
    pergunta = molde("sem_essa_parte", fato=fato, assunto=assunto)
    sobra = completar(vez, pergunta, molde("comeco_da_sobra"), pode_calar=True)
    so_encurtou = set(palavras(sobra)) < set(palavras(fato))
    if sobra and so_encurtou and chance_de_ser_este(vez, sobra, assunto) < E_ESTE:
        return sobra
    return ""


def esquecer(vez: Vez) -> None:
    assunto = qual_o_assunto(vez)
    candidatos = vez.parecidos(f"{vez.pedido} {assunto}", 3)
    chances = {fato: chance_de_ser_este(vez, fato, assunto) for fato in candidatos}
    limiar = E_ESTE
    for fato in sorted(chances, key=lambda fato: chances[fato], reverse=True):
        if chances[fato] > limiar:
            sobra = o_que_sobra(vez, fato, assunto)
            vez.mudar_a_memoria("esquecer", fato=fato, manter=sobra)
            limiar = ESTE_TAMBEM
