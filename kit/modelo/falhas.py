"""Traduz cada falha do servidor numa frase com a causa e a cura."""

import json

import httpx

from kit.erros import ErroDoKit, FalhaDoServidor, NaoCabe
from kit.modelo.ambiente import endereco, endereco_escolhido


class ServidorDesligado(FalhaDoServidor):
    """Ninguém atende no endereço do Ollama."""


class ModeloAusente(FalhaDoServidor):
    """O servidor não tem o modelo pedido."""


def de_rede(erro: httpx.TransportError) -> FalhaDoServidor:
    """A conexão não abriu, caiu ou ficou muda."""
    if isinstance(erro, httpx.ConnectError | httpx.ConnectTimeout):
        cura = (
            "Confira se ele está ligado e se OLLAMA_URL (ou OLLAMA_HOST) está certo."
            if endereco_escolhido()
            else "Ligue-o com `ollama serve` ou abra o curso com `python3 kit/iniciar.py`."
        )
        return ServidorDesligado(f"Não consegui falar com o Ollama em {endereco()}. {cura}")
    if isinstance(erro, httpx.TimeoutException):
        return FalhaDoServidor(
            "O Ollama demorou demais para responder. Feche programas pesados e tente de novo, "
            "ou dê mais segundos a ele na variável CURSO_ESPERA."
        )
    return FalhaDoServidor(
        "A conexão com o Ollama caiu no meio da resposta. Veja se ele ainda está ligado "
        "(falta de memória é a causa mais comum) e tente de novo."
    )


def estranha() -> FalhaDoServidor:
    """Alguém respondeu, mas não como o Ollama responde."""
    return FalhaDoServidor(
        f"O que responde em {endereco()} não parece ser o Ollama. "
        "Confira o endereço e a porta em OLLAMA_URL (ou OLLAMA_HOST)."
    )


def incompleta() -> FalhaDoServidor:
    """O status foi 200, mas o servidor nunca disse `done: true`."""
    return FalhaDoServidor(
        "A resposta do modelo veio incompleta e foi descartada. Tente de novo com outras palavras."
    )


def de_status(status: int, conteudo: bytes, modelo: str) -> ErroDoKit:
    """O servidor respondeu com um erro."""
    try:
        motivo = " ".join(str(json.loads(conteudo)["error"]).split())[:200]
    except (ValueError, KeyError, TypeError):
        return estranha()
    if status == 404:
        return ModeloAusente(
            f"O Ollama não tem o modelo {modelo}. Rode `curso preparar` para baixá-lo, "
            "ou escolha outro na variável MODELO."
        )
    if "does not support tools" in motivo:
        return FalhaDoServidor(
            f"O modelo {modelo} não sabe usar ferramentas. "
            "Escolha na variável MODELO um que saiba, como llama3.2."
        )
    if "context length" in motivo or "context size" in motivo:
        return NaoCabe(
            "O pedido não cabe no contexto do modelo. Encurte-o ou aumente o limite de contexto."
        )
    if status in (429, 503):
        return FalhaDoServidor("A fila do Ollama está cheia. Espere um pouco e tente de novo.")
    if 400 <= status < 500:
        return FalhaDoServidor(
            f"O Ollama rejeitou o pedido ({motivo}). Confira o modelo com `curso diagnostico`."
        )
    return FalhaDoServidor(
        f"O Ollama falhou ({motivo}). Tente de novo; se continuar, reinicie-o e "
        "rode `curso diagnostico`."
    )
