"""Quatro jeitos de controlar o formato de uma resposta, e uma armadilha."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Protocol, TypeVar

from pydantic import TypeAdapter, ValidationError

from kit.base.validacao import explicar
from kit.erros import ErroDoKit
from kit.modelo.trocas import PODE_REPETIR, Json, Troca

T = TypeVar("T")
CORTADA = "a resposta bateu no teto de tokens antes de terminar"


class Conversador(Protocol):
    def conversar(self, pedido: Json) -> Troca: ...


class ForaDoFormato(ErroDoKit):
    """O modelo não entregou a forma pedida."""


@dataclass(frozen=True)
class Saida(Generic[T]):
    """O que uma técnica obteve. `valor` só existe se a resposta inteira passou na validação."""

    trocas: list[Troca] = field(repr=False)
    texto: str
    valor: T | None = None
    erro: str = ""
    prefixo: str = ""  # o começo de `texto` que fomos nós que escrevemos

    @property
    def objeto(self) -> T:
        """O valor, ou um erro claro."""
        if self.valor is None:
            raise ForaDoFormato(
                f"O modelo não respondeu no formato pedido: {self.erro}. "
                "Tente um pedido mais curto ou com outras palavras."
            )
        return self.valor

    @property
    def segundos(self) -> float:
        return sum(troca.segundos for troca in self.trocas)


def validar(trocas: list[Troca], texto: str, tipo: type[T]) -> Saida[T]:
    """Transforma o texto num objeto do tipo pedido. Uma resposta cortada nem é lida."""
    if trocas[-1].cortada:
        return Saida(trocas, texto, erro=CORTADA)
    try:
        return Saida(trocas, texto, TypeAdapter(tipo).validate_json(texto))
    except ValidationError as erro:
        return Saida(trocas, texto, erro=explicar(erro))


def por_palavras_chave(
    modelo: Conversador,
    mensagens: list[Json],
    tipo: type[T],
    encaixar: Callable[[str, list[str]], Json],
) -> Saida[T]:
    """A armadilha: pesca `CALL f(x, y)` com uma expressão regular e separa nas vírgulas."""
    troca = modelo.conversar({"messages": mensagens, "options": PODE_REPETIR})
    achado = re.search(r"CALL (\w+)\((.*?)\)", troca.texto)
    if not achado:
        return Saida([troca], troca.texto, erro="não achei CALL f(x) na resposta")
    valores = [valor.strip(" \"'") for valor in achado[2].split(",")]
    return validar([troca], json.dumps(encaixar(achado[1], valores), ensure_ascii=False), tipo)


def por_prompt(
    modelo: Conversador, mensagens: list[Json], tipo: type[T], tentativas: int = 3
) -> Saida[T]:
    """Só pede. Se vier errado, mostra o erro ao modelo e pede de novo, até um limite."""
    trocas: list[Troca] = []
    while True:
        trocas.append(modelo.conversar({"messages": mensagens, "options": PODE_REPETIR}))
        saida = validar(trocas, trocas[-1].texto, tipo)
        if not saida.erro or len(trocas) >= tentativas:
            return saida
        mensagens = [
            *mensagens,
            {"role": "assistant", "content": saida.texto},
            {"role": "user", "content": f"Erro: {saida.erro}. Responda só com o JSON corrigido."},
        ]


def continuar(modelo: Conversador, mensagens: list[Json], prefixo: str, **opcoes: Any) -> Troca:
    """Escreve o começo da resposta e deixa o modelo seguir. Volta só a continuação."""
    comeco = {"role": "assistant", "content": prefixo}
    return modelo.conversar({"messages": [*mensagens, comeco], "options": PODE_REPETIR | opcoes})


def por_prefixo(
    modelo: Conversador, mensagens: list[Json], tipo: type[T], prefixo: str
) -> Saida[T]:
    """Garante o começo, e mais nada."""
    troca = continuar(modelo, mensagens, prefixo)
    saida = replace(validar([troca], prefixo + troca.texto, tipo), prefixo=prefixo)
    if saida.erro and troca.texto.lstrip().startswith(prefixo.strip()):
        return replace(saida, erro="o molde deste modelo recomeça a resposta em vez de continuá-la")
    return saida


def por_modo_json(modelo: Conversador, mensagens: list[Json], tipo: type[T]) -> Saida[T]:
    """Garante a sintaxe do JSON, mas não os campos."""
    troca = modelo.conversar({"messages": mensagens, "format": "json", "options": PODE_REPETIR})
    return validar([troca], troca.texto, tipo)


def por_esquema(
    modelo: Conversador, mensagens: list[Json], tipo: type[T], teto: int = 200
) -> Saida[T]:
    """Garante a forma: o servidor só deixa o modelo escrever o que o esquema aceita.

    Se o teto de tokens cortar a resposta, tenta mais uma vez com o quádruplo.
    """
    pedido = {"messages": mensagens, "format": TypeAdapter(tipo).json_schema()}
    trocas: list[Troca] = []
    for espaco in (teto, 4 * teto):
        opcoes = {"num_predict": espaco, **PODE_REPETIR}
        trocas.append(modelo.conversar({**pedido, "options": opcoes}))
        if not trocas[-1].cortada:
            break
    return validar(trocas, trocas[-1].texto, tipo)


def em_json(
    tecnica: str, modelo: Conversador, mensagens: list[Json], tipo: type[T], prefixo: str
) -> Saida[T]:
    """Uma das quatro técnicas de JSON, escolhida pelo nome."""
    if tecnica == "prefixo":
        return por_prefixo(modelo, mensagens, tipo, prefixo)
    if tecnica == "prompt":
        return por_prompt(modelo, mensagens, tipo)
    if tecnica == "modo_json":
        return por_modo_json(modelo, mensagens, tipo)
    return por_esquema(modelo, mensagens, tipo)
