"""O relatório do projeto final: um só arquivo HTML, com os gráficos dentro."""

from html import escape
from pathlib import Path

from kit.avaliacao.medicao import Medicao
from kit.avaliacao.relato import em_texto
from kit.base import disco
from kit.paineis import graficos
from kit.paineis.desenho import Html, cartao, codigo, juntar, marca, tabela
from kit.paineis.grade import SINAIS


def exportar_relatorio(medicao: Medicao, objetivo: str, arquivo: str | Path) -> None:
    imagens = [
        Html(
            f'<img alt="{escape(g.descricao)}" width="100%" src="data:image/png;base64,{g.base64}">'
        )
        for g in (graficos.funil(medicao), graficos.por_tipo(medicao))
    ]
    casos = [
        (SINAIS[veredito.certo], e.caso.pedido, e.final.resposta, veredito.causa)
        for e in medicao.execucoes
        for veredito in [medicao.vereditos[e.caso.id]]
    ]
    corpo = juntar(
        marca("h1", "O meu agente"),
        cartao("Objetivo", objetivo),
        marca("h2", "Resultado"),
        codigo(f"{em_texto(medicao)}\nDigest do modelo: {medicao.digest}", 2000),
        *imagens,
        marca("h2", "Os casos"),
        tabela(["", "Pedido", "Resposta", "Causa do erro"], casos),
    )
    pagina = (
        '<!doctype html>\n<html lang="pt-BR"><meta charset="utf-8"><title>O meu agente</title>\n'
        f'<body style="font-family:sans-serif;max-width:900px;margin:2em auto">'
        f"{corpo}</body></html>\n"
    )
    with disco.travado(Path(arquivo)):
        disco.gravar(Path(arquivo), pagina)
