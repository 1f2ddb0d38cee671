"""O agente como ele fica no fim da aula 7, gerado das células dela.

Uso: python3 agente.py "pedido"
"""

import json

from ollama import Message

from kit import Memoria, Pasta, Recusa, conectar, ler_texto, nome_do_modelo
from kit.agente.memoria.busca import Busca
from kit.antigos.aula7 import com_os_nomes_antigos, como_programa
from kit.modelo.cliente import Modelo

cliente = conectar()
OPCOES = {"temperature": 0, "seed": 1, "num_predict": 200}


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


memoria = Memoria("memoria.json")
LEMBRAR = descrever("lembrar", "Guarda um fato sobre o dono.", fato="O fato, em uma frase.")


def aprovar(pergunta: str) -> bool:
    try:
        return input(f"{pergunta} [s/N] ").strip().lower() in ("s", "sim")
    except (EOFError, NotImplementedError):  # não há teclado do outro lado
        return False


pasta = Pasta("trabalho", aprovar)
lidos: list[str] = []


def ler_arquivo(nome: str) -> str:
    texto = pasta.ler(nome)
    lidos.append(nome)
    return texto


def lembrar(fato: str) -> str:
    if lidos and not aprovar(f"Depois de ler {lidos[-1]}, o agente quer guardar {fato!r}. Pode?"):
        raise Recusa("o dono não aprovou mudar a memória")
    return memoria.lembrar(fato)


FUNCOES = {
    "ler_arquivo": ler_arquivo,
    "lembrar": lembrar,
    "escrever_arquivo": pasta.escrever,
    "listar_arquivos": lambda: "\n".join(pasta.listar()) or "(nenhum arquivo)",
}
DESCRICOES = [
    LER,
    LEMBRAR,
    descrever("escrever_arquivo", "Escreve um arquivo.", nome="O nome.", texto="O conteúdo."),
    descrever("listar_arquivos", "Lista os arquivos da pasta de trabalho."),
]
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


agente, responder = com_os_nomes_antigos(responder)  # para programas de outras versões do curso
if __name__ == "__main__":
    raise SystemExit(como_programa(responder))
