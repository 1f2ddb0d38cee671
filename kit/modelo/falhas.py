"""Traduz cada falha do servidor numa frase com a causa e a cura."""

import json
import platform

import httpx

from kit.base.texto import uma_linha
from kit.erros import ErroDoKit, FalhaDoServidor, NaoCabe
from kit.modelo.ambiente import endereco, endereco_escolhido, servidor_local

SEM_MEMORIA = ("requires more system memory", "out of memory", "failed to allocate")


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
        return ServidorDesligado(
            f"Não consegui falar com o Ollama em {endereco()}. {cura}{_dica()}"
        )
    if isinstance(erro, httpx.TimeoutException):
        return FalhaDoServidor(
            "O Ollama demorou demais para responder. Feche programas pesados e tente de novo, "
            "ou dê mais segundos a ele na variável CURSO_ESPERA."
        )
    return FalhaDoServidor(
        "A conexão com o Ollama caiu no meio da resposta. Veja se ele ainda está ligado "
        "(falta de memória é a causa mais comum) e tente de novo."
    )


def _dica() -> str:
    """Dois casos em que o servidor está ligado, mas não onde o procuramos."""
    if "[::1]" in endereco():
        return " Esse endereço é IPv6; se o Ollama só escuta em IPv4, use OLLAMA_URL=127.0.0.1."
    if servidor_local() and "microsoft" in platform.release().lower():
        return (
            " No WSL, um Ollama do Windows não fica em 127.0.0.1: ponha networkingMode=mirrored "
            "no .wslconfig, ou ligue-o com OLLAMA_HOST=0.0.0.0 e use em OLLAMA_URL o endereço "
            "que `ip route show default` mostra."
        )
    return ""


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
        inteiro = str(json.loads(conteudo)["error"])
    except (ValueError, KeyError, TypeError):
        return estranha()
    motivo = uma_linha(inteiro, 200)
    if any(sinal in inteiro for sinal in SEM_MEMORIA):
        return FalhaDoServidor(
            f"Faltou memória para o modelo ({motivo}). Diminua `limite` nos ajustes, feche outros "
            "programas ou escolha um modelo menor na variável MODELO."
        )
    if "process has terminated" in inteiro:
        return FalhaDoServidor(
            f"O modelo foi encerrado ({motivo}). A causa mais comum é falta de memória: diminua "
            "`limite` nos ajustes ou feche outros programas."
        )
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
