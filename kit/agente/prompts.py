"""Os moldes e os exemplos de prompts.toml."""

import tomllib
from pathlib import Path

from kit.agente.montagem import Parte, par

_DADOS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def molde(nome: str, **lacunas: str) -> str:
    """Um molde, com as lacunas preenchidas."""
    return str(_DADOS["moldes"][nome]).format(**lacunas)


def exemplos(*tarefas: str) -> list[Parte]:
    """Os exemplos destas tarefas."""
    return [
        parte
        for n, e in enumerate(_DADOS["exemplos"], start=1)
        if e["tarefa"] in tarefas
        for parte in par("exemplos", f"Exemplo {n}", "prompts.toml", e["pergunta"], e["resposta"])
    ]
