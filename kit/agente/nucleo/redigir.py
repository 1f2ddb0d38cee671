"""Redigir a resposta: uma ida só ao modelo, com as notas, a conversa e o pedido."""

from kit.agente.contexto.montagem import Parte, do_modelo, do_pedido
from kit.agente.memoria.busca import de_onde_veio
from kit.agente.nucleo.falas import em_texto
from kit.agente.nucleo.perguntas import COM_LOGPROBS, NAO, chance_de_comecar, chance_de_sim
from kit.agente.prompts import molde
from kit.agente.rastro import Turno
from kit.agente.vez import Vez
from kit.base.texto import sem_invencoes

# Os limiares saem de `curso bancada decisoes`.
SABE, NAO_SABE = 0.02, 0.3  # entre os dois, a resposta é conferida
CONFIRMA = 0.55


def o_que_o_modelo_le(vez: Vez) -> list[Parte]:
    agora = Turno(vez.pedido, chamadas=vez.chamadas)
    return [*vez.contexto, *em_texto(agora)]


def tem_apoio(vez: Vez, resposta: str) -> bool:
    """A resposta só traz nomes e números que o modelo leu, e ele confirma que os leu assim?"""
    lido = "\n".join(parte.texto for parte in vez.contexto if parte.papel != "system")
    if not sem_invencoes(resposta, f"{lido} {vez.pedido}"):
        return False
    pergunta = molde("eu_disse", fontes=de_onde_veio(resposta, lido), resposta=resposta)
    return chance_de_sim(vez, pergunta) > CONFIRMA


def sem_inventar(vez: Vez, partes: list[Parte]) -> str:
    """Quando inventa, o modelo quase diz "Não sei". Se ele hesitou, a resposta é conferida."""
    troca = vez.falar(partes, COM_LOGPROBS)
    resposta = vez.texto_final(troca)
    hesitacao = chance_de_comecar(troca, NAO)
    if hesitacao < SABE or resposta.startswith(("Sim", "Não")):
        return resposta
    if hesitacao < NAO_SABE and tem_apoio(vez, resposta):
        return resposta
    return molde("nao_sei")


def aconselhar(vez: Vez, partes: list[Parte]) -> str:
    """Solto, o modelo aconselha como a um estranho. Com este começo, ele parte de uma nota."""
    comeco = molde("comeco_do_conselho")
    troca = vez.falar([*partes, do_pedido(molde("conselho")), do_modelo(comeco)], {})
    return f"{comeco} {vez.texto_final(troca)}"


def redigir(vez: Vez) -> str:
    partes = o_que_o_modelo_le(vez)
    ha_notas = any(parte.tipo == "memoria" for parte in partes)
    if partes[-1].tipo == "resultados":
        partes.append(do_pedido(molde("com_o_resultado")))
    elif vez.tipo == "conselho" and ha_notas:
        return aconselhar(vez, partes)
    elif vez.tipo == "pergunta" and not vez.chamadas:
        return sem_inventar(vez, partes)
    return vez.texto_final(vez.falar(partes, {}))
