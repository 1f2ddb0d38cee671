"""A resposta do agente, com o rastro de como ele chegou a ela."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Self

from kit.agente.contexto.montagem import Parte
from kit.base.texto import uma_linha
from kit.modelo.trocas import Json, Troca

Chances = dict[str, float]  # a probabilidade de cada tipo de pedido


def mais_provavel(chances: Chances) -> str:
    return max(chances, key=chances.__getitem__)


class Desistiu(Exception):
    """Não haverá resposta. A mensagem, que diz por quê, vai para o dono."""


class Feito(str):
    """O resultado de uma ferramenta que mudou algo, com a frase que conta isso ao dono."""

    recibo: str

    def __new__(cls, resultado: str, recibo: str = "") -> Self:
        feito = super().__new__(cls, resultado)
        feito.recibo = recibo or resultado
        return feito


@dataclass(frozen=True)
class Chamada:
    """Uma ferramenta pedida e o que ela devolveu."""

    nome: str
    argumentos: Json
    resultado: str
    recusada: bool = False
    recibo: str = ""  # o que o dono lê sobre ela, escrito pelo código

    @classmethod
    def recusa(cls, nome: str, argumentos: Json, motivo: str) -> Self:
        recibo = f"Não fiz {nome}: {uma_linha(motivo, 300).rstrip('.')}."
        return cls(nome, argumentos, f"recusado: {motivo}", recusada=True, recibo=recibo)

    @property
    def valores(self) -> str:
        return uma_linha(", ".join(map(str, self.argumentos.values())), 200)

    @property
    def escrita(self) -> str:
        return f"{self.nome}({self.valores})"

    def __str__(self) -> str:
        argumentos = json.dumps(self.argumentos, ensure_ascii=False, default=str)
        pedido = uma_linha(f"{self.nome} {argumentos}", 600)
        return f"[ferramenta] {pedido} -> {uma_linha(self.resultado, 200)}"


@dataclass(frozen=True)
class Turno:
    """Um pedido, as ferramentas que ele usou e a resposta. Nunca é partido ao meio."""

    pedido: str
    resposta: str = ""
    chamadas: list[Chamada] = field(default_factory=list)
    tipo: str = ""

    @property
    def falas(self) -> str:
        return f"{self.pedido} {self.resposta}".strip()

    @property
    def tudo(self) -> str:
        return " ".join([self.falas, *(f"{c.escrita} {c.resultado}" for c in self.chamadas)])


@dataclass(repr=False)
class Resposta:
    """Também se desempacota como nas aulas: `texto, rodadas = agente.responder(pedido)`."""

    texto: str = ""
    rodadas: int = 1
    ferramentas: list[Chamada] = field(default_factory=list)
    fatos: list[str] = field(default_factory=list)  # os fatos que o modelo viu
    tipo: str = ""  # o tipo da mensagem, segundo o roteador
    citacao: bool = False  # sempre False: quem redige a resposta é o modelo
    falhou: bool = False  # o texto explica por que não há resposta
    compactou: int = 0  # quantos turnos antigos saíram da conversa antes desta resposta
    avisos: list[str] = field(default_factory=list)
    trocas: list[Troca] = field(default_factory=list)
    partes: list[Parte] = field(default_factory=list)  # a última montagem enviada
    segundos: float = 0

    @property
    def tokens(self) -> int:
        """Tudo o que o modelo leu e escreveu, pela contagem do servidor."""
        return sum(troca.tokens_lidos + troca.tokens_escritos for troca in self.trocas)

    def avisar(self, aviso: str) -> None:
        if aviso not in self.avisos:
            self.avisos.append(aviso)

    def __iter__(self) -> Iterator[Any]:
        return iter((self.texto, self.rodadas))

    def __repr__(self) -> str:
        return self.texto
