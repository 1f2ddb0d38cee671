"""O par `(resposta, rodadas)` das aulas, com os atributos de uma resposta do `kit.Agente`."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from kit.agente.rastro import Chamada, Resposta
from kit.modelo.trocas import Troca

LINHA_DE_FERRAMENTA = re.compile(r"\[ferramenta] (\S+) (?=\{)")


class RespostaEmPar(tuple[str, int]):
    """Uma tupla de verdade, que busca `.texto`, `.ferramentas` e o resto na resposta completa."""

    completa: Resposta

    def __getattr__(self, nome: str) -> Any:
        if nome.startswith("_"):  # o `copy` e o `pickle` perguntam antes de haver a completa
            raise AttributeError(nome)
        return getattr(self.completa, nome)


def em_par(resposta: Resposta) -> RespostaEmPar:
    par = RespostaEmPar((resposta.texto, resposta.rodadas))
    par.completa = resposta
    return par


def chamadas_relatadas(linhas: list[str]) -> Iterator[Chamada]:
    """Lê de volta cada `[ferramenta] NOME ARGUMENTOS -> RESULTADO`, e pula as outras linhas."""
    for linha in linhas:
        if comeco := LINHA_DE_FERRAMENTA.match(linha):
            with suppress(ValueError):
                argumentos, fim = json.JSONDecoder().raw_decode(linha, comeco.end())
                resultado = linha[fim:].removeprefix(" -> ")
                yield Chamada(comeco[1], argumentos, resultado, resultado.startswith("recusado: "))


def fatos_enviados(trocas: list[Troca], pedido: str) -> list[str]:
    """Os itens da lista que foi ao modelo ao lado do pedido, na última troca."""
    mensagens = trocas[-1].pedido.get("messages", []) if trocas else []
    falas = [m.get("content", "") for m in mensagens if m["role"] == "user"]
    ao_lado = "\n".join(fala for fala in falas if fala != pedido)
    return re.findall(r"^- (.+)", ao_lado, re.MULTILINE)
