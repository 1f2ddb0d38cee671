"""Os moldes e os exemplos de prompts.toml."""

import tomllib
from pathlib import Path

from kit.agente.contexto.montagem import Parte, par

_DADOS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def molde(nome: str, **lacunas: str) -> str:
    """Um molde, com as lacunas preenchidas."""
    return str(_DADOS["moldes"][nome]).format(**lacunas)


def fecho(tipo: str) -> str:
    """O lembrete que acompanha um pedido deste tipo, se há um."""
    return str(_DADOS["fechos"].get(tipo, ""))


def exemplos() -> list[Parte]:
    """Mostram ao modelo como responder a cada pergunta que o laço lhe faz."""
    blocos = _DADOS["exemplos"].items()
    return [Parte("exemplos", nome, "system", "prompts.toml", texto) for nome, texto in blocos]


def exemplo(nome: str) -> list[Parte]:
    """Uma pergunta e a resposta a ela, como uma conversa que já aconteceu."""
    return par("exemplos", nome, "prompts.toml", **_DADOS["falas"][nome])
