"""O que as variáveis dizem do provedor. Este módulo não carrega o cliente da OpenAI."""

import sys
from contextlib import suppress
from functools import cache
from urllib.parse import urlsplit

from kit.erros import ErroDoKit
from kit.modelo import ambiente


def em_uso() -> bool:
    """A conversa vai pelo protocolo da OpenAI? No modo gravado, nada vai a lugar nenhum."""
    escolhido = ambiente.variavel("CURSO_PROVEDOR").lower() or "ollama"
    if escolhido not in ("ollama", "openai"):
        raise ErroDoKit(f"CURSO_PROVEDOR está como {escolhido[:20]!r}. Use ollama ou openai.")
    return escolhido == "openai" and ambiente.modo() == "vivo"


def endereco() -> str:
    """Não há um padrão: a memória só vai para onde o dono escreveu."""
    escrito = ambiente.variavel("OPENAI_BASE_URL").rstrip("/")
    with suppress(ValueError):
        url = urlsplit(escrito)
        sem_segredos = not (url.username or url.password or url.query)
        if url.scheme in ("http", "https") and url.hostname and url.port != 0 and sem_segredos:
            return escrito
    raise ErroDoKit(
        "Ponha em OPENAI_BASE_URL o endereço do provedor, sem senha nem parâmetros, como "
        f"http://127.0.0.1:{ambiente.PORTA}/v1, que é o do Ollama."
    )


def chave() -> str:
    escrita = ambiente.variavel("OPENAI_API_KEY")
    if not (escrita and escrita.isascii() and escrita.isprintable()):
        raise ErroDoKit(
            "OPENAI_API_KEY está vazia, ou tem um caractere estranho. Copie a chave de novo; "
            "para o Ollama, qualquer palavra serve."
        )
    return escrita


@cache
def avisar(url: str) -> None:
    """Uma vez só, antes do primeiro pedido."""
    print(
        f"[aviso] Com CURSO_PROVEDOR=openai, a sua memória sai desta máquina, se {url} fica "
        "fora dela: vão os fatos, os pedidos, as instruções e o que o agente ler.",
        file=sys.stderr,
        flush=True,
    )
