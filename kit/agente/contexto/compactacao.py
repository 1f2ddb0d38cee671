"""Antes que a conversa estoure o orçamento, troca os turnos velhos por um resumo."""

import re

from kit.agente.contexto.conversa import GATILHO, Conversa, Notacao, Politica, Turno
from kit.agente.contexto.envio import Mensageiro
from kit.agente.contexto.montagem import Parte, do_pedido
from kit.agente.prompts import molde
from kit.base.texto import sem_invencoes
from kit.erros import FalhaDoServidor, NaoCabe


def compactar_se_preciso(
    conversa: Conversa,
    mensageiro: Mensageiro,
    fixas: list[Parte],
    novas: list[Parte],
    notacao: Notacao,
    abreviar: bool,
    politica: Politica,
) -> None:
    """As partes `fixas` vêm antes da conversa, e as `novas`, depois. Nenhuma delas é tocada."""
    orcamento, rastro = mensageiro.orcamento, mensageiro.rastro
    espaco = int(GATILHO * orcamento.espaco) - orcamento.custo(fixas + novas)
    if not conversa.turnos or orcamento.custo(conversa.partes(notacao, abreviar)) <= espaco:
        return
    custos = [orcamento.custo(turno) for turno in conversa.por_turno(notacao, abreviar)]
    quantos = max(0, min(politica(custos, max(espaco, 0)), len(custos) - 1))
    if not quantos:
        return
    resumo = _resumir(mensageiro, fixas, conversa.turnos[:quantos])
    conversa.compactar(quantos, resumo, espaco)
    rastro.compactou = quantos
    rastro.avisar(
        f"Compactei a conversa: {quantos} turno(s) antigo(s) viraram um resumo."
        if resumo
        else f"Não consegui resumir a conversa; descartei {quantos} turno(s) antigo(s)."
    )


def _resumir(mensageiro: Mensageiro, fixas: list[Parte], turnos: list[Turno]) -> str:
    """Resume o que o dono disse. As respostas do modelo ficam de fora."""
    falas = "\n".join(turno.pedido for turno in turnos)
    anotacoes = Parte("resultados", "Turnos antigos", "user", "esta conversa", falas)
    try:
        troca = mensageiro.enviar([*fixas, anotacoes, do_pedido(molde("resumir"))], {})
    except (FalhaDoServidor, NaoCabe):
        return ""
    resumo = troca.texto[: troca.texto.rfind(".") + 1] if troca.cortada else troca.texto
    # Um trecho com um nome ou um número inventado sai, sem levar o resto junto.
    trechos = re.split(r"\n|(?<=[,;.]) ", resumo)
    fieis = [t.strip() for t in trechos if sem_invencoes(t, falas)]
    return " ".join(filter(None, fieis)).rstrip(",")
