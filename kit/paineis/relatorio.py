"""O relatório do projeto final: um só arquivo HTML, na ordem da rubrica."""

from dataclasses import dataclass
from html import escape
from pathlib import Path

import mistune
import nh3

from kit.avaliacao.medicao import Medicao, comparar
from kit.avaliacao.relato import em_texto
from kit.base import disco
from kit.paineis import graficos
from kit.paineis.desenho import (
    VERDE,
    VERMELHO,
    Html,
    cartao,
    codigo,
    juntar,
    marca,
    nota,
    pagina,
    tabela,
)
from kit.paineis.grade import SINAIS, desenhar_caso

SEM_TETO = 100_000  # a altura de um trecho de código, que aqui não precisa de rolagem


@dataclass(frozen=True)
class Projeto:
    """O que o aluno fez, além da medição. `antes` é o agente do curso, nos mesmos casos."""

    codigo: str
    meta: float
    antes: Medicao
    textos: dict[str, str]


def exportar_relatorio(
    medicao: Medicao, objetivo: str, arquivo: str | Path, projeto: Projeto | None = None
) -> None:
    textos = projeto.textos if projeto else {}
    secoes = {
        "Objetivo": _formatado(objetivo),
        "Ferramenta": codigo(projeto.codigo, SEM_TETO) if projeto else "",
        "Casos": _casos(medicao),
        "Método": _formatado(textos.get("Método", "")),
        "Resultado": _resultado(medicao, projeto),
        "Leitura": juntar(_formatado(textos.get("Leitura", "")), _dois_erros(medicao, projeto)),
    }
    corpo = juntar(*(juntar(marca("h2", nome), texto) for nome, texto in secoes.items() if texto))
    with disco.travado(Path(arquivo)):
        disco.gravar(Path(arquivo), pagina("O meu agente", corpo))


def _formatado(texto: str) -> Html:
    """O Markdown do aluno. O HTML dele fica como texto, e as imagens, de fora, saem."""
    html = str(mistune.create_markdown(escape=True, plugins=["table"])(texto))
    for nivel in ("h1", "h2"):  # esses são os títulos do próprio relatório
        html = html.replace(f"<{nivel}>", "<h3>").replace(f"</{nivel}>", "</h3>")
    return Html(nh3.clean(html, tags=nh3.ALLOWED_TAGS - {"img"}))


def _casos(medicao: Medicao) -> Html:
    linhas = [
        (SINAIS[v.certo], e.caso.pedido, _esperado(e.caso.espera), e.final.resposta, v.causa)
        for e in medicao.a_vista
        for v in [medicao.vereditos[e.caso.id]]
    ]
    return tabela(["", "Pedido", "Esperado", "Resposta", "Causa do erro"], linhas)


def _esperado(valores: list[str]) -> str:
    return ", ".join(valores).replace("|", " ou ")


def _resultado(medicao: Medicao, projeto: Projeto | None) -> Html:
    grafico = graficos.por_tipo(*([projeto.antes] if projeto else []), medicao)
    imagem = f'<img alt="{escape(grafico.descricao)}" src="data:image/png;base64,{grafico.base64}">'
    numeros = codigo(f"{em_texto(medicao)}\nDigest do modelo: {medicao.digest}", SEM_TETO)
    return juntar(_meta(medicao, projeto) if projeto else "", Html(imagem), numeros)


def _meta(medicao: Medicao, projeto: Projeto) -> Html:
    alcancou = medicao.placar.taxa >= projeto.meta
    baixo, alto = medicao.placar.intervalo
    return cartao(
        f"A meta de {projeto.meta:.0%} {'foi' if alcancou else 'não foi'} alcançada",
        f"Antes: {projeto.antes.placar}\nDepois: {medicao.placar}\n",
        f"O projeto {comparar(projeto.antes, medicao)}.",
        nota("A meta cai dentro do intervalo: pode ser sorte.")
        if baixo < projeto.meta <= alto
        else "",
        cor=VERDE if alcancou else VERMELHO,
    )


def _dois_erros(medicao: Medicao, projeto: Projeto | None) -> Html:
    """Se o agente do aluno não errou dois, entram os erros que ele consertou."""
    erros = [
        juntar(marca("h3", f"Um erro de {m.agente}"), desenhar_caso(e, m.vereditos[e.caso.id]))
        for m in [medicao, *([projeto.antes] if projeto else [])]
        for e in m.a_vista
        if m.vereditos[e.caso.id].certo is False
    ]
    return juntar(*erros[:2])
