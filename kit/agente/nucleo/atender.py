"""Do pedido à resposta. O roteador escolhe o caminho, e cada um faz ao modelo uma pergunta só."""

from kit.agente.nucleo.esquecer import esquecer
from kit.agente.nucleo.guardar import VALE_GUARDAR, chance_de_valer, escrever_o_fato, guardar
from kit.agente.nucleo.laco import rodar
from kit.agente.nucleo.redigir import redigir
from kit.agente.rastro import Chances, Turno
from kit.agente.vez import Vez

SEGURO = 0.8  # daqui para cima, o roteador tem certeza
EMBALO = 15  # quantas vezes aumenta a chance de o tipo se repetir


def atender(vez: Vez) -> str:
    """O que o modelo diz ao dono. Quem conta o que mudou é o código, nos recibos."""
    if vez.tipo == "desfazer":
        vez.mudar_a_memoria("desfazer")
        return ""
    if vez.tipo == "esquecer":
        esquecer(vez)
        return ""
    if vez.tipo in ("tarefa", "consulta") or chance_de_valer(vez) < VALE_GUARDAR:
        return agir(vez)
    return agir_e_guardar(vez)


def agir_e_guardar(vez: Vez) -> str:
    """Quem só conta um fato não precisa de resposta: o recibo basta."""
    fato = escrever_o_fato(vez)
    fala = ""
    if vez.tipo != "guardar" or not fato:
        fala = agir(vez)
    if fato:
        guardar(vez, fato)
    return fala


def agir(vez: Vez) -> str:
    """Usa as ferramentas que couberem. Se os recibos não bastam, o modelo responde."""
    vez.anexar()
    if vez.ferramentas():
        rodar(vez, precisa_agir(vez))
    passos = vez.chamadas[vez.anexos :]
    if any(chamada.recusada for chamada in vez.chamadas):
        return ""
    if vez.tipo == "tarefa" and passos and passos[-1].recibo:
        return ""
    return redigir(vez)


def precisa_agir(vez: Vez) -> bool:
    """Diante de uma ordem clara, o primeiro passo não pode ser parar."""
    if vez.chances[vez.tipo] <= SEGURO or not vez.ajustes.exigir_ferramenta:
        return False
    if vez.tipo == "consulta":
        return vez.anexos == 0
    return vez.tipo == "tarefa"


def depois_de(anterior: Turno, chances: Chances) -> Chances:
    """Logo depois de usar uma ferramenta, um "e sal também" deve ser mais do mesmo."""
    if not anterior.tipo or not anterior.chamadas:
        return chances
    forcas = dict(chances)
    forcas[anterior.tipo] *= EMBALO
    total = sum(forcas.values())
    return {tipo: forca / total for tipo, forca in forcas.items()}
