"""O agente como ele fica no fim da aula 2, gerado das células dela.

Uso: python3 agente.py "pedido"
"""

import sys

from kit import ErroDoKit, conectar, nome_do_modelo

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
    if len(sys.argv) < 2:
        print('uso: python3 agente.py "pedido"', file=sys.stderr)
        sys.exit(2)
    try:
        resposta, rodadas = responder(" ".join(sys.argv[1:]))
    except (ErroDoKit, KeyboardInterrupt) as erro:
        sys.exit(str(erro) or "Interrompido.")
    print(f"{resposta}\n({rodadas} rodada(s))")
