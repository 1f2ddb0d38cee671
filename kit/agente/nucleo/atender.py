"""Do pedido à resposta. O roteador escolhe o caminho, e cada um faz ao modelo uma pergunta só."""

from kit.agente.nucleo import laco
from kit.agente.nucleo.esquecer import esquecer
from kit.agente.nucleo.guardar import VALE_GUARDAR, chance_de_valer, escrever_o_fato, guardar
from kit.agente.nucleo.responder import responder
from kit.agente.nucleo.roteador import Chances
from kit.agente.nucleo.vez import Vez
from kit.agente.rastro import Turno

SEGURO = 0.8  # daqui para cima, o roteador tem certeza


def depois_de(anterior: Turno, chances: Chances) -> Chances:
    """Logo depois de uma tarefa, é bem mais provável que um "e sal também" seja outra."""
    if anterior.tipo != "tarefa" or not anterior.chamadas:
        return chances
    forcas = chances | {"tarefa": 15 * chances["tarefa"]}
    return {tipo: forca / sum(forcas.values()) for tipo, forca in forcas.items()}


def atender(vez: Vez, tipo: str, chances: Chances) -> str:
    """O que o modelo diz ao dono. Quem conta o que mudou é o código, nos recibos."""
    if tipo == "desfazer":
        vez.usar(vez.da_memoria("desfazer"), {})
        return ""
    if tipo == "esquecer":
        esquecer(vez)
        return ""
    if tipo in ("tarefa", "consulta"):
        return agir(vez, tipo, chances)

    fato, fala = "", ""
    if chance_de_valer(vez, chances) > VALE_GUARDAR:
        fato = escrever_o_fato(vez, tipo)
    if tipo != "guardar" or not fato:
        fala = agir(vez, tipo, chances)
    if fato:
        guardar(vez, fato)
    return fala


def agir(vez: Vez, tipo: str, chances: Chances) -> str:
    """Usa as ferramentas que couberem. Se os recibos não bastam, o modelo responde."""
    vez.anexar()
    anexos = len(vez.chamadas)
    if vez.ferramentas(tipo):
        e_ordem = tipo == "tarefa" or (tipo == "consulta" and not anexos)
        precisa_agir = e_ordem and chances[tipo] > SEGURO and vez.ajustes.exigir_ferramenta
        laco.rodar(vez, tipo, precisa_agir)
    passos = vez.chamadas[anexos:]
    if any(chamada.recusada for chamada in vez.chamadas):
        return ""
    if tipo == "tarefa" and passos and passos[-1].recibo:
        return ""
    return responder(vez, tipo)
