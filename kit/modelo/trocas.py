"""Uma troca é um pedido ao modelo e a resposta dele. Quem quiser pode observá-las."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

Json = dict[str, Any]

# Por padrão, o servidor desencoraja os tokens recentes. Copiar um nome ou um campo é repeti-los.
PODE_REPETIR: Json = {"repeat_penalty": 1}


@dataclass(frozen=True)
class Troca:
    """O corpo que saiu para /api/chat e o que voltou."""

    pedido: Json
    resposta: Json
    gravada: bool = False

    @property
    def texto(self) -> str:
        """O que o modelo escreveu."""
        return str(self.resposta["message"].get("content") or "")

    @property
    def chamadas(self) -> list[Json]:
        """As ferramentas que o modelo pediu, cada uma com `name` e `arguments`."""
        return [c["function"] for c in self.resposta["message"].get("tool_calls") or []]

    @property
    def primeiros_tokens(self) -> dict[str, float]:
        """Os candidatos a primeiro token, com o logaritmo da probabilidade de cada um.

        De um servidor que não os informa, só se sabe o escolhido.
        """
        posicoes = self.resposta.get("logprobs") or [{}]
        candidatos = posicoes[0].get("top_logprobs") or [{"token": self.texto, "logprob": 0.0}]
        return {candidato["token"]: candidato["logprob"] for candidato in candidatos}

    @property
    def cortada(self) -> bool:
        """O modelo parou porque bateu no teto de tokens, e não porque terminou."""
        return self.resposta.get("done_reason") == "length"

    @property
    def segundos(self) -> float:
        """O tempo que o servidor gastou, pelo relógio dele."""
        return float(self.resposta.get("total_duration") or 0) / 1e9

    @property
    def tokens_lidos(self) -> int:
        """O tamanho do prompt, contado pelo servidor."""
        return int(self.resposta.get("prompt_eval_count") or 0)

    @property
    def tokens_escritos(self) -> int:
        """O tamanho da resposta, contado pelo servidor."""
        return int(self.resposta.get("eval_count") or 0)


observadores: list[Callable[[Troca], None]] = []


@contextmanager
def observar() -> Iterator[list[Troca]]:
    """Junta numa lista as trocas feitas dentro do `with`, seja qual for o agente."""
    trocas: list[Troca] = []
    observadores.append(trocas.append)
    try:
        yield trocas
    finally:
        observadores.remove(trocas.append)


def anunciar(troca: Troca) -> None:
    """Entrega a troca a cada observador."""
    for observador in list(observadores):
        observador(troca)


def juntar(pedacos: list[Json]) -> Json:
    """Remonta uma resposta que chegou aos pedaços."""
    mensagens = [pedaco["message"] for pedaco in pedacos]
    mensagem: Json = {"role": "assistant", "content": ""}
    for campo in ("content", "thinking"):
        if texto := "".join(m.get(campo) or "" for m in mensagens):
            mensagem[campo] = texto
    if chamadas := [c for m in mensagens for c in m.get("tool_calls") or []]:
        mensagem["tool_calls"] = chamadas
    resposta = {**pedacos[-1], "message": mensagem}
    if logprobs := [item for pedaco in pedacos for item in pedaco.get("logprobs") or []]:
        resposta["logprobs"] = logprobs
    return resposta
