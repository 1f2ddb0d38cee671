"""Dois jeitos de tirar uma decisão pequena de um modelo que só sabe conversar."""

import math

from kit.agente.contexto.montagem import Parte, do_modelo, do_pedido
from kit.agente.nucleo.vez import Vez
from kit.agente.prompts import molde
from kit.agente.rastro import Desistiu

COM_LOGPROBS = {"logprobs": True, "top_logprobs": 20}


def completar(vez: Vez, partes: list[Parte], comeco: str) -> str:
    """Nós começamos a resposta e abrimos aspas; o modelo escreve até fechá-las."""
    opcoes = {"num_predict": 160, "stop": ['"', "”", "\n"]}
    troca = vez.enviar([*partes, do_modelo(f'{comeco} "')], {"options": opcoes})
    if troca.cortada:
        return ""
    return troca.texto.strip(" .")


def chance_de_sim(vez: Vez, partes: list[Parte], pergunta: str) -> float:
    """A palavra que o modelo escolhe diz pouco. O quanto ele pendeu para o "sim" diz muito."""
    fala = do_pedido(molde("sim_ou_nao", pergunta=pergunta))
    troca = vez.enviar([*partes, fala], {**COM_LOGPROBS, "options": {"num_predict": 1}})
    sim = nao = 0.0
    for token, logprob in troca.primeiros_tokens.items():
        inicial = token.strip().lower()[:1]
        if inicial == "s":
            sim += math.exp(logprob)
        if inicial == "n":
            nao += math.exp(logprob)
    if not sim + nao:
        raise Desistiu("Falhei: o modelo não disse sim nem não. Tente dizer de outro jeito.")
    return sim / (sim + nao)
