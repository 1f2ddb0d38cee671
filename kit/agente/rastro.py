"""A resposta do agente, com o rastro de como ele chegou a ela."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Self

from kit.agente.contexto.montagem import Parte
from kit.base.texto import uma_linha
from kit.modelo.trocas import Json, Troca


class Desistiu(Exception):
    """Não haverá resposta. A mensagem, que diz por quê, vai para o dono."""


@dataclass(frozen=True)
class Chamada:
    """Uma ferramenta pedida e o que ela devolveu."""

    nome: str
    argumentos: Json
    resultado: str
    recusada: bool = False

    @classmethod
    def recusa(cls, nome: str, argumentos: Json, motivo: str) -> Self:
        return cls(nome, argumentos, f"recusado: {motivo}", recusada=True)

    def __str__(self) -> str:
        argumentos = json.dumps(self.argumentos, ensure_ascii=False, default=str)
        pedido = uma_linha(f"{self.nome} {argumentos}", 600)
        return f"[ferramenta] {pedido} -> {uma_linha(self.resultado, 200)}"


@dataclass(repr=False)
class Resposta:
    """Também se desempacota como nas aulas: `texto, rodadas = agente.responder(pedido)`."""

    texto: str = ""
    rodadas: int = 1
    ferramentas: list[Chamada] = field(default_factory=list)
    fatos: list[str] = field(default_factory=list)  # os fatos que o modelo viu
    tipo: str = ""  # o tipo da mensagem, segundo o modelo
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
