"""Uma pergunta cuja resposta é um formulário: a decodificação restrita, em duas funções."""

import json
from collections.abc import Sequence
from typing import Any

from kit.modelo.cliente import OPCOES, conectar, nome_do_modelo
from kit.modelo.trocas import PODE_REPETIR, Json


def objeto(**campos: Json) -> Json:
    """O esquema de um objeto com estes campos, todos obrigatórios e nesta ordem."""
    return {"type": "object", "properties": campos, "required": list(campos)}


def preencher(mensagens: Sequence[Any], pergunta: str, esquema: Json) -> Json:
    """O JSON com que o modelo responde à pergunta. Vazio, se ele não vier inteiro."""
    conversa = [*mensagens, {"role": "user", "content": f"{pergunta} Em JSON de uma linha:"}]
    opcoes, cliente = OPCOES | PODE_REPETIR, conectar()
    resposta = cliente.chat(nome_do_modelo(), conversa, format=esquema, options=opcoes, think=False)
    try:
        return dict(json.loads(resposta.message.content or ""))
    except ValueError:
        return {}
