"""Mede os degraus da aula 7, cada um por cima dos anteriores, nos mesmos seis casos."""

import tempfile
from pathlib import Path

from kit.avaliacao.casos import amostra
from kit.avaliacao.degraus import DEGRAUS
from kit.avaliacao.medicao import Medicao, referencia
from kit.avaliacao.medidor import DA_AULA_4, medir

CASOS = amostra(dict.fromkeys(["direta", "parafrase", "nada", "geral", "guardar", "atualizar"], 1))


def medir_degrau(numero: int, casa: str | Path = ".") -> Medicao:
    """O degrau 0 é o agente da aula 4."""
    if not numero:
        return medir(DA_AULA_4, CASOS, nome="agente da aula 4", casa=casa)
    ligados = list(DEGRAUS)[:numero]
    codigo = (
        "from kit.avaliacao.degraus import NaEscada\n"
        f"responder = NaEscada('.', {ligados}).responder\n"
    )
    with tempfile.TemporaryDirectory() as pasta:
        agente = Path(pasta, "agente.py")
        agente.write_text(codigo, encoding="utf-8")
        return medir(agente, CASOS, nome=f"+ {DEGRAUS[ligados[-1]]}", casa=casa)


def escada_de_referencia() -> list[Medicao]:
    """Do agente da aula 4 ao agente pronto, como medidos no modelo de referência."""
    return [referencia(f"degrau-{numero}") for numero in range(len(DEGRAUS) + 1)]
