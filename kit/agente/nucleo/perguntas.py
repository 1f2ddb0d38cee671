"""Dois jeitos de tirar uma decisão pequena de um modelo que só sabe conversar."""

import math

from kit.agente.contexto.montagem import do_modelo, do_pedido
from kit.agente.prompts import molde
from kit.agente.rastro import Desistiu
from kit.agente.vez import Vez
from kit.modelo.trocas import Troca

SIM, NAO = ["s", "sim"], ["n", "não"]
COM_LOGPROBS = {"logprobs": True, "top_logprobs": 20}


def completar(vez: Vez, pergunta: str, comeco: str, pode_calar: bool = False) -> str:
    """Nós começamos a resposta e abrimos aspas; o modelo escreve até fechá-las."""
    partes = [*vez.instrucoes]  # sem as notas, que vazariam para a frase
    if vez.anterior.pedido:  # ele diz quem é "ela"
        partes += [do_pedido(vez.anterior.pedido), do_modelo(vez.anterior.resposta)]
    partes += [do_pedido(pergunta), do_modelo(f'{comeco} "')]
    opcoes = {"num_predict": 160, "repeat_penalty": 1, "stop": ['"', "”", "\n"]}
    troca = vez.enviar(partes, {"options": opcoes})
    frase = troca.texto.strip(" .")
    if troca.cortada or not (frase or pode_calar):
        raise Desistiu("Falhei: o modelo não completou a frase, e a memória ficou como estava.")
    return frase


def chance_de_comecar(troca: Troca, comecos: list[str]) -> float:
    """A probabilidade que o modelo deu a abrir a resposta com um destes tokens."""
    chance = 0.0
    for token, logprob in troca.primeiros_tokens.items():
        if token.strip(" .").lower() in comecos:
            chance += math.exp(logprob)
    return chance


def chance_de_sim(vez: Vez, pergunta: str) -> float:
    """A palavra que o modelo escolhe diz pouco. O quanto ele pendeu para o "sim" diz muito."""
    partes = [*vez.instrucoes, do_pedido(molde("sim_ou_nao", pergunta=pergunta))]
    troca = vez.enviar(partes, {**COM_LOGPROBS, "options": {"num_predict": 1}})
    sim = chance_de_comecar(troca, SIM)
    nao = chance_de_comecar(troca, NAO)
    if sim + nao == 0:
        raise Desistiu("Falhei: o modelo não disse sim nem não. Tente dizer de outro jeito.")
    return sim / (sim + nao)
