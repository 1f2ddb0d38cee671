"""Responder: uma ida só ao modelo, com as notas, a conversa e o pedido."""

from kit.agente.contexto.montagem import Parte, do_pedido
from kit.agente.memoria.busca import de_onde_veio
from kit.agente.nucleo.falas import em_texto
from kit.agente.nucleo.perguntas import COM_LOGPROBS, NAO, chance_de_comecar, chance_de_sim
from kit.agente.nucleo.vez import Vez
from kit.agente.prompts import molde
from kit.agente.rastro import Turno
from kit.base.texto import sem_invencoes

# Os limiares saem de `curso bancada decisoes`.
SABE, NAO_SABE = 0.005, 0.3  # entre os dois, a resposta é conferida
CONFIRMA = 0.55


def montar_o_pedido(vez: Vez, tipo: str) -> list[Parte]:
    partes = [*vez.contexto(), *em_texto(Turno(vez.pedido, chamadas=vez.chamadas))]
    if partes[-1].tipo == "resultados":
        partes.append(do_pedido(molde("com_o_resultado")))
    elif tipo == "conselho":
        partes.append(do_pedido(molde("conselho")))
    return partes


def tem_apoio(vez: Vez, resposta: str) -> bool:
    """A resposta só traz nomes e números que o modelo leu, e ele confirma que os leu assim?"""
    lido = "\n".join(parte.texto for parte in vez.contexto() if parte.papel != "system")
    if not sem_invencoes(resposta, f"{lido} {vez.pedido}"):
        return False
    pergunta = molde("eu_disse", fontes=de_onde_veio(resposta, lido), resposta=resposta)
    return chance_de_sim(vez, pergunta) > CONFIRMA


def responder(vez: Vez, tipo: str) -> str:
    partes = montar_o_pedido(vez, tipo)
    if tipo != "pergunta" or vez.chamadas:
        return vez.texto_final(vez.falar(partes, {}))
    troca = vez.falar(partes, COM_LOGPROBS)
    resposta = vez.texto_final(troca)
    hesitacao = chance_de_comecar(troca, NAO)  # quando inventa, ele quase diz "Não sei"
    if hesitacao < SABE or resposta.startswith(("Sim", "Não")):
        return resposta
    if hesitacao < NAO_SABE and tem_apoio(vez, resposta):
        return resposta
    return molde("nao_sei")
