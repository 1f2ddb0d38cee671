"""A resposta do agente, com o rastro de como ele chegou a ela."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from kit.agente.montagem import Parte
from kit.agente.texto import uma_linha
from kit.modelo.trocas import Json, Troca


@dataclass(frozen=True)
class Chamada:
    """Uma ferramenta pedida e o que ela devolveu."""

    nome: str
    argumentos: Json
    resultado: str

    @property
    def recusada(self) -> bool:
        return self.resultado.startswith("recusado: ")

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
    fatos: list[str] = field(default_factory=list)  # os fatos em que a resposta se apoia
    citacao: bool = False  # o texto do modelo foi reprovado, e a resposta cita a fonte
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

    def __iter__(self) -> Iterator[Any]:
        return iter((self.texto, self.rodadas))

    def __repr__(self) -> str:
        return self.texto
