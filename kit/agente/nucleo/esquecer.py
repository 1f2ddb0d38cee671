"""Esquecer: a busca indica uns fatos, e o modelo confirma um por um."""

from kit.agente.contexto.montagem import do_pedido
from kit.agente.nucleo.falas import so_a_conversa
from kit.agente.nucleo.perguntas import chance_de_sim, completar
from kit.agente.nucleo.vez import Vez
from kit.agente.prompts import molde
from kit.base.texto import palavras

# Os limiares saem de `curso bancada decisoes`.
E_ESTE = 0.5
ESTE_TAMBEM = 0.8  # para tirar um segundo fato, é preciso mais certeza


def chance_de_ser_este(vez: Vez, fato: str) -> float:
    partes = [*vez.instrucoes(), *so_a_conversa(vez.anterior)]
    return chance_de_sim(vez, partes, molde("e_este", pedido=vez.pedido, fato=fato))


def o_que_sobra(vez: Vez, fato: str) -> str:
    """De um fato que junta duas coisas, pode ficar uma. As palavras dele só podem sair."""
    if " e " not in fato:
        return ""
    pergunta = do_pedido(molde("sem_essa_parte", pedido=vez.pedido, fato=fato))
    sobra = completar(vez, [*vez.instrucoes(), pergunta], molde("comeco_da_sobra"))
    so_encurtou = set(palavras(sobra)) < set(palavras(fato))
    if sobra and so_encurtou and chance_de_ser_este(vez, sobra) < E_ESTE:
        return sobra
    return ""


def esquecer(vez: Vez) -> None:
    candidatos = vez.parecidos(vez.pedido, 3)
    chances = {fato: chance_de_ser_este(vez, fato) for fato in candidatos}
    limiar = E_ESTE
    for fato in sorted(chances, key=chances.__getitem__, reverse=True):
        if chances[fato] < limiar:
            return
        argumentos = {"fato": fato}
        sobra = o_que_sobra(vez, fato)
        if sobra:
            argumentos["manter"] = sobra
        vez.usar(vez.da_memoria("esquecer"), argumentos)
        limiar = ESTE_TAMBEM
