"""Tarefas de dois a quatro passos. A nota vem do estado em que a casa termina."""

import tomllib
from functools import cache
from typing import Literal

from kit.avaliacao.casos import DADOS
from kit.avaliacao.corretor_de_dialogos import corrigir_dialogo
from kit.avaliacao.dialogos import Dialogo
from kit.avaliacao.medicao import Medicao
from kit.avaliacao.registro import Execucao

AVISOS = ("Parei", "Falhei")  # como os agentes das aulas admitem que não terminaram


@cache
def metade(nome: Literal["desenvolvimento", "teste"]) -> list[Dialogo]:
    dados = tomllib.loads((DADOS / f"tarefas-{nome}.toml").read_text(encoding="utf-8"))
    return [Dialogo(**{c: v for c, v in t.items() if c != "passos"}) for t in dados["tarefa"]]


def dadas_por_feitas(medicao: Medicao) -> list[Execucao]:
    """As tarefas que terminaram erradas sem que o agente avisasse."""
    return [
        execucao
        for execucao in medicao.execucoes
        if isinstance(execucao.caso, Dialogo)
        and corrigir_dialogo(execucao.caso, execucao).causa not in ("", "resposta")
        and not (execucao.final.falhou or execucao.final.resposta.startswith(AVISOS))
    ]
