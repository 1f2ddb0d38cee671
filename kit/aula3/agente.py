"""O agente como ele fica no fim da aula 3, gerado das células dela.

Uso: python3 agente.py "pedido"
"""

import json
import sys

from kit import Pasta, Recusa, conectar, nome_do_modelo
from kit.agente.terminal import como_programa

cliente = conectar()
OPCOES = {"temperature": 0, "seed": 1, "num_predict": 200}
INSTRUCOES = "Você é um assistente pessoal. Responda em português, em no máximo três frases."


def ler_arquivo(nome: str) -> str:
    return Pasta("trabalho").ler(nome)


def descrever(ferramenta: str, descricao: str, **argumentos: str) -> dict:
    """A descrição de uma ferramenta cujos argumentos são todos textos."""
    campos = {nome: {"type": "string", "description": dica} for nome, dica in argumentos.items()}
    parametros = {"type": "object", "properties": campos, "required": list(campos)}
    funcao = {"name": ferramenta, "description": descricao, "parameters": parametros}
    return {"type": "function", "function": funcao}


LER = descrever("ler_arquivo", "Lê um arquivo da pasta de trabalho.", nome="O nome do arquivo.")


def consultar(mensagens: list, descricoes: list):
    """A mensagem com que o modelo responde: um texto, ou pedidos de ferramenta."""
    modelo = nome_do_modelo()
    return cliente.chat(modelo, mensagens, tools=descricoes, options=OPCOES, think=False).message


def executar(funcoes: dict, nome: str, argumentos: dict) -> str:
    """O resultado da ferramenta, ou o motivo pelo qual não há um."""
    if nome not in funcoes:
        return f"recusado: não existe a ferramenta {nome}"
    try:
        return funcoes[nome](**argumentos)
    except TypeError:
        return f"recusado: argumentos errados para {nome}"
    except Recusa as motivo:
        return f"recusado: {motivo}"


def texto_final(texto: str | None) -> str:
    if not texto or not texto.strip() or "tool_call" in texto or '"name"' in texto:
        return "Falhei: o modelo não deu uma resposta que eu possa mostrar."
    return texto.strip()


def relatar(nome: str, argumentos: dict, resultado: str) -> str:
    resumo = " ".join(resultado.split())[:200]
    return f"[ferramenta] {nome} {json.dumps(argumentos, ensure_ascii=False)} -> {resumo}"


def rodar(mensagens: list, funcoes: dict, descricoes: list, mostrar, consultar=consultar):
    """O laço: pergunta, executa, devolve o resultado e pergunta de novo."""
    for rodada in range(1, 6):
        mensagem = consultar(mensagens, descricoes)
        if not mensagem.tool_calls:
            return texto_final(mensagem.content), rodada
        mensagens.append(mensagem)
        for chamada in mensagem.tool_calls:
            nome, argumentos = chamada.function.name, dict(chamada.function.arguments)
            resultado = executar(funcoes, nome, argumentos)
            mostrar(relatar(nome, argumentos, resultado))
            mensagens.append({"role": "tool", "tool_name": nome, "content": resultado})
    return "Parei: cheguei ao limite de 5 rodadas sem uma resposta.", 5


def responder(pedido: str, mostrar=print) -> tuple[str, int]:
    """A resposta do agente, e quantas rodadas ela levou."""
    mensagens = [{"role": "system", "content": INSTRUCOES}, {"role": "user", "content": pedido}]
    return rodar(mensagens, {"ler_arquivo": ler_arquivo}, [LER], mostrar)


if __name__ == "__main__":
    sys.exit(como_programa(responder))
