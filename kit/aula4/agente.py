import json

from kit import Memoria, Pasta, Recusa, conectar, ler_texto, nome_do_modelo

cliente = conectar()
OPCOES = {"temperature": 0, "seed": 1, "num_predict": 200}
pasta = Pasta("trabalho")
memoria = Memoria("memoria.json")


def ler_arquivo(nome: str) -> str:
    return pasta.ler(nome)


def lembrar(fato: str) -> str:
    return memoria.lembrar(fato)


def descrever(ferramenta: str, descricao: str, **argumentos: str) -> dict:
    campos = {a: {"type": "string", "description": d} for a, d in argumentos.items()}
    parametros = {"type": "object", "properties": campos, "required": list(campos)}
    funcao = {"name": ferramenta, "description": descricao, "parameters": parametros}
    return {"type": "function", "function": funcao}


FUNCOES: dict = {"ler_arquivo": ler_arquivo, "lembrar": lembrar}
DESCRICOES = [
    descrever("ler_arquivo", "Lê um arquivo da pasta de trabalho.", nome="O nome do arquivo."),
    descrever("lembrar", "Guarda um fato sobre o dono.", fato="O fato, em uma frase."),
]


def executar(nome: str, argumentos: dict) -> str:
    if nome not in FUNCOES:
        return f"recusado: não existe a ferramenta {nome}"
    try:
        return FUNCOES[nome](**argumentos)
    except TypeError:
        return f"recusado: argumentos errados para {nome}"
    except Recusa as motivo:
        return f"recusado: {motivo}"


def texto_final(texto: str | None) -> str:
    if not texto or not texto.strip() or "tool_call" in texto or '"name"' in texto:
        return "Falhei: o modelo não deu uma resposta que eu possa mostrar."
    return texto.strip()


def montar(pedido: str) -> list:
    fatos = "\n".join(f"- {fato}" for fato in memoria.fatos()) or "(nada ainda)"
    sistema = f"{ler_texto('instrucoes.md').strip()}\n\nO que você sabe do dono:\n{fatos}"
    return [{"role": "system", "content": sistema}, {"role": "user", "content": pedido}]


def responder(pedido: str, mostrar=print) -> tuple[str, int]:
    mensagens = montar(pedido)
    for rodada in range(1, 6):
        mensagem = cliente.chat(
            nome_do_modelo(), mensagens, tools=DESCRICOES, options=OPCOES, think=False
        ).message
        if not mensagem.tool_calls:
            return texto_final(mensagem.content), rodada
        mensagens.append(mensagem)
        for chamada in mensagem.tool_calls:
            nome, argumentos = chamada.function.name, dict(chamada.function.arguments)
            resultado = executar(nome, argumentos)
            mostrar(
                f"[ferramenta] {nome} {json.dumps(argumentos, ensure_ascii=False)} -> {' '.join(resultado.split())[:200]}"
            )
            mensagens.append({"role": "tool", "tool_name": nome, "content": resultado})
    return "Parei: cheguei ao limite de 5 rodadas sem uma resposta.", 5
