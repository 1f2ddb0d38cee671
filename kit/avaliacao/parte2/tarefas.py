"""Tarefas de dois a quatro passos. A nota vem do estado em que a casa termina."""

from kit.avaliacao.medicao import Medicao
from kit.avaliacao.registro import Execucao

AVISOS = ("Parei", "Falhei")  # como os agentes das aulas admitem que não terminaram


def dadas_por_feitas(medicao: Medicao) -> list[Execucao]:
    """As tarefas que terminaram erradas sem que o agente avisasse."""
    return [
        execucao
        for execucao in medicao.execucoes
        if execucao.caso.tipo == "tarefa"
        and medicao.vereditos[execucao.caso.id].causa not in ("", "resposta", "falha do servidor")
        and not (execucao.final.falhou or execucao.final.resposta.startswith(AVISOS))
    ]
