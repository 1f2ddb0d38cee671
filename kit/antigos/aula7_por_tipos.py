"""O agente que a aula 7 já ensinou, em que o modelo diz o tipo de cada mensagem."""

import json

from ollama import Message

from kit import conectar, ler_texto, nome_do_modelo
from kit.agente.memoria.busca import Busca
from kit.aula5.agente import DESCRICOES, FUNCOES, OPCOES, descrever, lidos, memoria, rodar
from kit.modelo.cliente import Modelo

cliente = conectar()


def consultar(mensagens: list, descricoes: list):
    modelo = nome_do_modelo()
    return cliente.chat(modelo, mensagens, tools=descricoes, options=OPCOES, think=False).message


busca = Busca(memoria, Modelo())


def montar(pedido: str) -> list:
    fatos = "\n- ".join(["O que eu já te contei:", *busca.relevantes(pedido)])
    return [sistema(), {"role": "user", "content": fatos}, {"role": "user", "content": pedido}]


REGRA = 'Use uma frase só. Se o usuário nunca contou exatamente o que ele pergunta, diga "Não sei".'
TIPOS = {
    "pergunta": "quer saber quem, qual, onde ou quando, sobre o dono e os seus",
    "recomendação": "pede uma dica, opinião, ideia ou explicação, mesmo em forma de pergunta",
    "guardar": "conta um fato ou uma mudança da vida do dono, ou pede para lembrar dele",
    "esquecer": "manda tirar algo da memória, ou diz que não precisa mais lembrar",
    "arquivo": "manda ler, escrever, gravar ou mudar algo num arquivo, como obra.txt",
    "conversa": "saudação, agradecimento ou brincadeira",
}
LER, LEMBRAR, ESCREVER, LISTAR = DESCRICOES
OFERTAS = {"guardar": [LEMBRAR], "arquivo": [LER, ESCREVER, LISTAR]}


def objeto(**campos: dict) -> dict:
    return {"type": "object", "properties": campos, "required": list(campos)}


def preencher(mensagens: list, pergunta: str, esquema: dict) -> dict:
    """O JSON com que o modelo responde à pergunta. Vazio, se ele não vier inteiro."""
    conversa = [*mensagens, {"role": "user", "content": f"{pergunta} Em JSON de uma linha:"}]
    opcoes = {**OPCOES, "repeat_penalty": 1}
    resposta = cliente.chat(nome_do_modelo(), conversa, format=esquema, options=opcoes, think=False)
    try:
        return json.loads(resposta.message.content or "")
    except ValueError:
        return {}


def classificar(pedido: str) -> str:
    pergunta = f"Mensagem: “{pedido}”\nQual é o tipo dela?"
    return preencher([sistema()], pergunta, objeto(tipo={"enum": list(TIPOS)})).get("tipo", "")


def exigir_chamada(mensagens: list, descricoes: list):
    """Como `consultar`, mas a primeira rodada tem de ser uma das ferramentas."""
    if not descricoes:
        return consultar(mensagens, [])
    if usada := mensagens[-1].get("tool_name"):
        lembrete = "Agora me diga o que você fez, em uma frase curta."
        if "arquivo" in usada:
            lembrete = "Agora me responda, em uma frase curta, com base no resultado."
        return consultar([*mensagens, {"role": "user", "content": lembrete}], [])
    funcoes = [descricao["function"] for descricao in descricoes]
    lista = "\n".join(f"{f['name']}: {f['description']}" for f in funcoes)
    formas = [objeto(name={"const": f["name"]}, arguments=f["parameters"]) for f in funcoes]
    passo = preencher(mensagens, f"{lista}\nQue ferramenta serve para isso?", {"anyOf": formas})
    chamadas: list = [{"function": passo}] if passo else []
    return Message(role="assistant", tool_calls=chamadas)


def responder(pedido: str, mostrar=print) -> tuple[str, int]:
    lidos.clear()
    tipo = classificar(pedido)
    falas = [sistema(), {"role": "user", "content": pedido}] if tipo in OFERTAS else montar(pedido)
    return rodar(falas, FUNCOES, oferta(tipo, pedido), mostrar, exigir_chamada)


def oferta(tipo: str, pedido: str) -> list:
    if tipo != "esquecer" or not (fatos := busca.relevantes(pedido)):
        return OFERTAS.get(tipo, [])
    descricao = descrever("esquecer", "Apaga um fato da memória.", fato="O fato.")
    descricao["function"]["parameters"] = objeto(fato={"enum": fatos})
    return [descricao]


FUNCOES = {**FUNCOES, "esquecer": memoria.arquivar}
EXEMPLOS = """“qual é o meu barco” {"tipo": "pergunta"}
“lembre que remo” {"tipo": "guardar"}
“ponha cal em obra.txt” {"tipo": "arquivo"}"""


def sistema() -> dict:
    tipos = "\n".join(f"{tipo}: {definicao}" for tipo, definicao in TIPOS.items())
    blocos = [ler_texto("instrucoes.md").strip(), REGRA, f"Os tipos de mensagem:\n{tipos}"]
    return {"role": "system", "content": "\n\n".join([*blocos, f"Exemplos:\n{EXEMPLOS}"])}
