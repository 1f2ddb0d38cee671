"""Perguntas sobre quarenta documentos fictícios. Uma em cada cinco não tem resposta."""

import shutil
import tomllib
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from kit.agente.agente import Agente
from kit.agente.contexto.conversa import Conversa as Historico
from kit.agente.documentos.citacao import FONTE
from kit.avaliacao.casos import DADOS
from kit.avaliacao.corretor_de_dialogos import corrigir_dialogo
from kit.avaliacao.dialogos import Dialogo
from kit.avaliacao.estatistica import Placar
from kit.avaliacao.filho import conversar
from kit.avaliacao.medicao import Medicao
from kit.avaliacao.medidor import reunir
from kit.avaliacao.registro import Conversa, Execucao
from kit.base.texto import contem

DOCUMENTOS = DADOS / "documentos"
Buscar = Callable[[str], Iterable[tuple[str, str]]]  # de uma pergunta aos pares (arquivo, texto)


class Pergunta(BaseModel):
    """Sem `arquivo`, a resposta não está em lugar nenhum."""

    id: str
    pergunta: str
    arquivo: str = ""
    trecho: str = ""
    espera: list[str] = []

    def achada_por(self, buscar: Buscar) -> bool:
        achados = list(buscar(self.pergunta))[:3]
        return any(nome == self.arquivo and contem(texto, self.trecho) for nome, texto in achados)


@cache
def metade(nome: Literal["desenvolvimento", "teste"]) -> list[Pergunta]:
    dados = tomllib.loads((DADOS / f"perguntas-{nome}.toml").read_text(encoding="utf-8"))
    return [Pergunta(**pergunta) for pergunta in dados["pergunta"]]


def trazer_documentos(pasta: str | Path = "trabalho") -> None:
    shutil.copytree(DOCUMENTOS, pasta, dirs_exist_ok=True)


def entre_os_tres(buscar: Buscar, perguntas: Iterable[Pergunta] | None = None) -> Placar:
    """Das perguntas que têm resposta, em quantas o trecho certo é um dos três primeiros?"""
    perguntas = metade("desenvolvimento") if perguntas is None else perguntas
    return Placar.de(pergunta.achada_por(buscar) for pergunta in perguntas if pergunta.arquivo)


def medir_respostas(agente: Agente, perguntas: list[Pergunta]) -> Medicao:
    """Cada pergunta é uma conversa nova. A citação não conta: ela traria a resposta de graça."""
    execucoes, vereditos = [], {}
    for p in perguntas:
        agente.conversa = Historico()
        caso = Dialogo(
            id=p.id, tipo="documentos", falas=[p.pergunta], espera=p.espera, nao_sabe=not p.arquivo
        )
        conversa = Conversa.model_validate(conversar(p.pergunta, lambda: agente.responder))
        conversa.memoria = agente.memoria.fatos()
        agente.memoria.caminho.unlink(missing_ok=True)
        execucoes.append(Execucao(caso=caso, conversas=[conversa]))
        sem_fonte = conversa.model_copy(update={"resposta": conversa.resposta.partition(FONTE)[0]})
        vereditos[p.id] = corrigir_dialogo(caso, Execucao(caso=caso, conversas=[sem_fonte]))
    return reunir("agente pronto", execucoes, []).model_copy(update={"vereditos": vereditos})
