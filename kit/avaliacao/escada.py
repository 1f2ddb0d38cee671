"""Mede os degraus da aula 7, cada um por cima dos anteriores, nos mesmos 24 casos."""

import tempfile
from pathlib import Path

from kit.agente.degraus import DEGRAUS
from kit.avaliacao.casos import da_escada
from kit.avaliacao.medicao import Medicao, referencia
from kit.avaliacao.medidor import medir

INTERMEDIARIOS = list(DEGRAUS)[:-1]  # o último degrau é o agente pronto


def medir_degrau(ultimo: str, casa: str | Path = ".") -> Medicao:
    ligados = INTERMEDIARIOS[: INTERMEDIARIOS.index(ultimo) + 1]
    codigo = (
        f"from kit.agente.degraus import NaEscada\nresponder = NaEscada('.', {ligados}).responder\n"
    )
    with tempfile.TemporaryDirectory() as pasta:
        Path(pasta, "agente.py").write_text(codigo, encoding="utf-8")
        return medir(Path(pasta, "agente.py"), da_escada(), nome=f"+ {DEGRAUS[ultimo]}", casa=casa)


def escada_de_referencia() -> list[Medicao]:
    """Do agente da aula 4 ao agente pronto, como medidos no modelo de referência."""
    topo = referencia("pronto").apenas(da_escada())
    topo.agente = f"+ {DEGRAUS['decisao']}"
    meio = [referencia(f"degrau-{degrau}") for degrau in INTERMEDIARIOS]
    return [referencia("aula4").apenas(da_escada()), *meio, topo]
