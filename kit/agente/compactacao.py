"""Antes que a conversa estoure o orçamento, troca os turnos velhos por um resumo."""

import re

from kit.agente.conferencia import fiel
from kit.agente.conversa import GATILHO, Conversa, Politica, Turno
from kit.agente.montagem import Parte, do_pedido
from kit.agente.perguntas import e_pergunta
from kit.agente.prompts import molde
from kit.agente.vez import Vez
from kit.erros import FalhaDoServidor, NaoCabe


def compactar_se_preciso(
    vez: Vez, conversa: Conversa, fixas: list[Parte], politica: Politica
) -> None:
    """`fixas` são as partes que a compactação não toca: instruções, exemplos e temporárias."""
    orcamento, resumir = vez.orcamento, vez.ajustes.resumir_resultados
    espaco = int(GATILHO * orcamento.espaco) - orcamento.custo([*fixas, do_pedido(vez.pedido)])
    if not conversa.turnos or orcamento.custo(conversa.partes(resumir)) <= espaco:
        return
    custos = [orcamento.custo(turno) for turno in conversa.por_turno(resumir)]
    quantos = max(0, min(politica(custos, max(espaco, 0)), len(custos) - 1))
    if not quantos:
        return
    resumo = _resumir(vez, conversa.turnos[:quantos])
    conversa.compactar(quantos, resumo, espaco)
    vez.resposta.compactou = quantos
    vez.avisar(
        f"Compactei a conversa: {quantos} turno(s) antigo(s) viraram um resumo."
        if resumo
        else f"Não consegui resumir a conversa; descartei {quantos} turno(s) antigo(s)."
    )


def _resumir(vez: Vez, turnos: list[Turno]) -> str:
    """Resume o que o dono contou. As perguntas dele e as respostas do modelo ficam de fora."""
    contados = [turno.pedido for turno in turnos if not e_pergunta(turno.pedido)]
    falas = "\n".join(contados or [f"{turno.pedido} {turno.resposta}" for turno in turnos])
    anotacoes = Parte(
        "resultados", "Turnos antigos", "user", "esta conversa", molde("anotacoes", falas=falas)
    )
    try:
        troca = vez.redigir([anotacoes, do_pedido(molde("resumir"))])
    except (FalhaDoServidor, NaoCabe):
        return ""
    resumo = troca.texto[: troca.texto.rfind(".") + 1] if troca.cortada else troca.texto
    # Um trecho com um nome ou um número inventado sai, sem levar o resto junto.
    trechos = re.split(r"\n|(?<=[,;.]) ", resumo)
    return " ".join(trecho.strip() for trecho in trechos if fiel(trecho, falas)).rstrip(",")
