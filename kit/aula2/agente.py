"""O agente como ele fica no fim da aula 2, gerado das células dela.

Uso: python3 agente.py "pedido"
"""

import sys

from kit import conectar, nome_do_modelo
from kit.agente.terminal import como_programa

cliente = conectar()
OPCOES = {"temperature": 0, "seed": 1, "num_predict": 200}


def perguntar(mensagens: list) -> str:
    """Manda as mensagens ao modelo e devolve o texto da resposta."""
    resposta = cliente.chat(nome_do_modelo(), mensagens, options=OPCOES, think=False)
    return resposta.message.content or ""


INSTRUCOES = "Você é um assistente pessoal. Responda em português, em no máximo três frases."


def responder(pedido: str, mostrar=print) -> tuple[str, int]:
    """A resposta do agente, e quantas rodadas ela levou."""
    mensagens = [{"role": "system", "content": INSTRUCOES}, {"role": "user", "content": pedido}]
    return perguntar(mensagens), 1


if __name__ == "__main__":
    sys.exit(como_programa(responder))
