"""As técnicas de formato onde elas diferem: sem exemplos, com um esquema fundo, com prosa."""

from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel, Field

from kit.avaliacao.formatos import (
    TECNICAS,
    Comparativo,
    comparativo_de_referencia,
    medir_formatos,
    pedidos,
)
from kit.formato import tecnicas
from kit.formato.pedidos import PREFIXO, Acao, interpretar, mensagens
from kit.formato.tecnicas import Conversador, Saida
from kit.modelo.ambiente import MODELO_MENOR
from kit.modelo.cliente import Modelo

CONDICOES = {
    "com-exemplos": "com exemplos",
    "sem-exemplos": "sem exemplos",
    "aninhado": "esquema aninhado",
    "prosa": "convite à prosa",
    "modelo-menor": "modelo menor",
}
PEDIDOS_POR_CONDICAO = 4  # os quatro primeiros: um de cada função
ANINHADO = ' Ponha-o na lista "acoes" de um objeto "plano".'
PROSA = ". Antes, me diga em poucas palavras o que você entendeu."


class Plano(BaseModel):
    acoes: list[Acao] = Field(min_length=1, max_length=1)


class Aninhado(BaseModel):
    plano: Plano


def sem_exemplos(modelo: Conversador, pedido: str, tecnica: str) -> Saida[Acao]:
    sistema, *_, fala = mensagens(pedido)
    return tecnicas.em_json(tecnica, modelo, [sistema, fala], Acao, PREFIXO)


def aninhado(modelo: Conversador, pedido: str, tecnica: str) -> Saida[Acao]:
    """Também sem exemplos: a forma só é descrita."""
    sistema, *_, fala = mensagens(pedido)
    sistema["content"] += ANINHADO
    prefixo = '{"plano": {"acoes": [' + PREFIXO
    saida = tecnicas.em_json(tecnica, modelo, [sistema, fala], Aninhado, prefixo)
    acao = saida.valor.plano.acoes[0] if saida.valor else None
    return Saida(saida.trocas, saida.texto, acao, saida.erro)


def com_prosa(modelo: Conversador, pedido: str, tecnica: str) -> Saida[Acao]:
    return interpretar(modelo, pedido + PROSA, tecnica)


def medir_todas(casa: Path) -> Iterator[tuple[str, Comparativo]]:
    """Primeiro o esquema nos 40 pedidos; depois, cada condição. A última pede o modelo menor."""
    yield "esquema", medir_formatos(pedidos(completo=True), casa, tecnicas=["esquema"])
    poucos, de_json = pedidos()[:PEDIDOS_POR_CONDICAO], list(TECNICAS)[1:]
    yield "com-exemplos", medir_formatos(poucos, casa)
    for nome, jeito, modelo in [
        ("prosa", com_prosa, None),
        ("sem-exemplos", sem_exemplos, None),
        ("aninhado", aninhado, None),
        ("modelo-menor", sem_exemplos, Modelo(MODELO_MENOR)),
    ]:
        yield nome, medir_formatos(poucos, casa, tecnicas=de_json, jeito=jeito, modelo=modelo)


def condicoes_de_referencia() -> dict[str, Comparativo]:
    """As medições que acompanham o curso, pelo nome que aparece no gráfico."""
    return {rotulo: comparativo_de_referencia(nome) for nome, rotulo in CONDICOES.items()}
