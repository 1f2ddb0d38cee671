"""Quantos detalhes do começo de uma conversa longa ainda estão lá no fim?"""

import tempfile
import tomllib
from functools import cache
from typing import NamedTuple

from pydantic import BaseModel

from kit.agente.agente import Agente
from kit.agente.ajustes import Ajustes
from kit.avaliacao.casos import DADOS, Caso
from kit.avaliacao.corretor import corrigir_resposta
from kit.avaliacao.estatistica import Placar
from kit.avaliacao.medicao import REFERENCIAS
from kit.modelo.espera import com_progresso

LIMITE, RESERVA = 2048, 128


class Roteiro(NamedTuple):
    falas: list[str]
    casos: list[Caso]  # as últimas falas, com o que se espera de cada uma


class TurnoMedido(BaseModel):
    pedido: str
    resposta: str
    tokens: int  # o maior pedido do turno, lido mais escrito, pela contagem do servidor
    estimados: int  # o que a régua previa para o último pedido, antes de vê-lo
    contados: int  # o que o servidor contou nele
    segundos: float
    compactou: int
    resumos: list[str]
    avisos: list[str]


class ConversaLonga(BaseModel):
    modelo: str
    limite: int
    turnos: list[TurnoMedido]

    @property
    def sobreviventes(self) -> Placar:
        respostas = {turno.pedido: turno.resposta for turno in self.turnos}
        return Placar.de(not corrigir_resposta(c, respostas[c.pedido]) for c in roteiro().casos)

    def __repr__(self) -> str:
        return (
            f"detalhes lembrados: {self.sobreviventes}; maior pedido: "
            f"{max(t.tokens for t in self.turnos)} de {self.limite} tokens; "
            f"{sum(bool(t.compactou) for t in self.turnos)} compactação(ões)"
        )

    __str__ = __repr__


@cache
def roteiro() -> Roteiro:
    dados = tomllib.loads((DADOS / "conversa.toml").read_text(encoding="utf-8"))
    casos = [
        Caso(
            id=d["espera"],
            tipo="direta",
            memoria=[d["fala"]],
            pedido=d["pergunta"],
            espera=[d["espera"]],
        )
        for d in dados["detalhes"]
    ]
    return Roteiro(
        [c.memoria[0] for c in casos] + dados["recheio"] + [c.pedido for c in casos], casos
    )


def conversar(compactar: bool) -> ConversaLonga:
    """A memória é esvaziada a cada turno: um detalhe só sobrevive se continuar no contexto."""
    ajustes = Ajustes(limite=LIMITE, reserva=RESERVA, compactar=compactar, guardar_sem_pedir=False)
    turnos = []
    with tempfile.TemporaryDirectory() as casa:
        agente = Agente(casa, ajustes=ajustes)
        for fala in com_progresso(roteiro().falas):
            fator = agente.orcamento.regua.fator
            r = agente.responder(fala)
            agente.memoria.caminho.unlink(missing_ok=True)
            turno = TurnoMedido(
                pedido=fala,
                resposta=r.texto,
                tokens=max((t.tokens_lidos + t.tokens_escritos for t in r.trocas), default=0),
                estimados=round(fator * sum(parte.tokens for parte in r.partes)),
                contados=r.trocas[-1].tokens_lidos if r.trocas else 0,
                segundos=round(r.segundos, 1),
                compactou=r.compactou,
                resumos=list(agente.conversa.resumos) if r.compactou else [],
                avisos=r.avisos,
            )
            turnos.append(turno)
    return ConversaLonga(modelo=agente.modelo.nome, limite=LIMITE, turnos=turnos)


def conversa_de_referencia(compactar: bool) -> ConversaLonga:
    """Uma conversa já medida. A que só corta é de outro agente, no modelo menor."""
    arquivo = REFERENCIAS / f"conversa-{'compactada' if compactar else 'truncada'}.json"
    return ConversaLonga.model_validate_json(arquivo.read_bytes())
