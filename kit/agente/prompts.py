"""Os moldes de prompts.toml."""

import tomllib
from pathlib import Path

_MOLDES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def molde(nome: str, **lacunas: str) -> str:
    """Um molde, com as lacunas preenchidas."""
    return str(_MOLDES[nome]).format(**lacunas)
