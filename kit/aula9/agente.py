"""O agente como ele fica no fim da aula 9, gerado das células dela.

Uso: python3 agente.py "pedido"
"""

import json
import math
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ValidationError

from kit import Memoria, Pasta, ler_texto
from kit.agente import (
    Busca,
    Chances,
    Desistiu,
    Ferramenta,
    Parte,
    Pecas,
    Turno,
    Vez,
    catalogo,
    custo,
    da_memoria,
    das_instrucoes,
    de_onde_veio,
    do_harness,
    do_modelo,
    do_pedido,
    do_resultado,
    perguntar,
    pesos_treinados,
    sem_os_fatos,
)
from kit.base import dobrar, palavras, sem_invencoes
from kit.curso.programa import como_programa
from kit.modelo import Json, Modelo, Troca

memoria = Memoria("memoria.json")
MOLDES = {}
MOLDES["notas"] = "O que eu já te contei:"


def molde(nome: str, **lacunas: str) -> str:
    """A frase que tem este nome, com as {lacunas} preenchidas."""
    return MOLDES[nome].format(**lacunas)


def como_notas(fatos: list[str]) -> list[Parte]:
    """Os fatos vão como uma fala do dono: assim, "meu" continua sendo dele."""
    if not fatos:
        return []
    linhas = [da_memoria(f"- {fato}") for fato in fatos]
    return [do_harness(molde("notas")), *linhas, do_harness("")]


def em_mensagens(partes: list[Parte]) -> list[dict]:
    mensagens: list[dict] = []
    for parte in partes:
        if mensagens and mensagens[-1]["role"] == parte.papel:
            mensagens[-1]["content"] += "\n" + parte.texto
        else:
            mensagens.append({"role": parte.papel, "content": parte.texto})
    return mensagens


modelo = Modelo()
MOLDES["regra"] = (
    "\n"
    "Responda em uma frase curta, tratando o usuário por você. "
    'Se ele nunca contou exatamente o que pergunta, diga "Não sei".'
)


def instrucoes() -> list[Parte]:
    do_dono = ler_texto("instrucoes.md").strip()
    return [das_instrucoes(do_dono), das_instrucoes(molde("regra"))]


turnos: list[Turno] = []


def historico() -> list[Parte]:
    partes = []
    for turno in turnos:
        partes += em_texto(turno)
    return partes


def ultimo_turno() -> Turno:
    return turnos[-1] if turnos else Turno("")


busca = Busca(memoria, modelo)


def contexto(pedido: str) -> list[Parte]:
    """Tudo o que o modelo lê antes do pedido."""
    fatos = memoria.fatos()
    if len(fatos) <= 40:
        return [*instrucoes(), *como_notas(fatos), *historico()]
    achados = busca.relevantes(pedido, ultimo_turno().falas)
    return [*instrucoes(), *historico(), *como_notas(achados)]


def pistas(mensagem: str) -> set[str]:
    """As palavras da mensagem, os pares de vizinhas e os pedaços de quatro letras."""
    palavras = ["^", *re.findall(r'\w+|[?!:,."]', dobrar(mensagem)), "$"]
    achadas = set(palavras)
    for uma, outra in pairwise(palavras):
        achadas.add(f"{uma} {outra}")
    for palavra in palavras:
        cercada = f"<{palavra}>"
        for inicio in range(len(cercada) - 3):
            achadas.add(cercada[inicio : inicio + 4])
    return achadas


Numeros = NDArray[np.float32]


def em_numeros(mensagem: str, vetor: Sequence[float], colunas: dict[str, int]) -> Numeros:
    """Uma coluna para cada pista conhecida e, depois delas, o vetor de significado."""
    numeros = np.zeros(len(colunas), np.float32)
    achadas = pistas(mensagem)
    for pista in achadas & colunas.keys():
        numeros[colunas[pista]] = len(achadas) ** -0.5  # ou a mensagem comprida pesaria mais
    return np.concatenate([numeros, 0.6 * np.array(vetor, np.float32)])


@dataclass(frozen=True)
class Roteador:
    """O que o treino aprendeu: quanto cada coluna pesa a favor de cada tipo."""

    tipos: list[str]
    colunas: dict[str, int]
    pesos: Numeros
    bases: Numeros

    def chances(self, mensagem: str, vetor: Sequence[float] = ()) -> Chances:
        """A probabilidade de cada tipo. Juntas, elas somam 1."""
        pontos = self.pesos @ em_numeros(mensagem, vetor, self.colunas) + self.bases
        forcas = np.exp(pontos)
        fracoes = forcas / forcas.sum()
        return dict(zip(self.tipos, fracoes.tolist(), strict=True))


def rotear(mensagem: str) -> Chances:
    vetor = busca.vetor(mensagem)  # vazio, se o modelo de vetores não está instalado
    roteador = Roteador(*pesos_treinados(com_vetores=bool(vetor)))
    return roteador.chances(mensagem, vetor)


def completar(vez: Vez, pergunta: str, comeco: str, pode_calar: bool = False) -> str:
    """Nós começamos a resposta e abrimos aspas; o modelo escreve até fechá-las."""
    partes = [*vez.instrucoes]  # sem as notas, que vazariam para a frase
    if vez.anterior.pedido:  # ele diz quem é "ela"
        partes += [do_pedido(vez.anterior.pedido), do_modelo(vez.anterior.resposta)]
    partes += [do_pedido(pergunta), do_modelo(f'{comeco} "')]
    opcoes = {"num_predict": 160, "repeat_penalty": 1, "stop": ['"', "”", "\n"]}
    troca = vez.enviar(partes, {"options": opcoes})
    frase = troca.texto.strip(" .")
    if troca.cortada or not (frase or pode_calar):
        raise Desistiu("Falhei: o modelo não completou a frase, e a memória ficou como estava.")
    return frase


MOLDES["comeco_do_fato"] = "Anotei:"
MOLDES["qual_fato"] = (
    "“{pedido}”\nAnote essa novidade numa frase que se entenda sozinha, sem tirar os possessivos."
)
MOLDES["de_passagem"] = (
    "Anote só o fato, em primeira pessoa:\n"
    '“sou marceneiro, qual verniz eu uso?” Anotei: "Sou marceneiro"\n'
    '“me dá uma ideia de presente pro meu tio, o Ivo” Anotei: "Meu tio se chama Ivo"\n'
    "Que fato esta mensagem conta? “{pedido}”"
)


def escrever_o_fato(vez: Vez) -> str:
    qual = "qual_fato" if vez.tipo == "guardar" else "de_passagem"
    fato = completar(vez, molde(qual, pedido=vez.pedido), molde("comeco_do_fato"))
    return vez.fiel(fato)


def o_que_o_modelo_le(vez: Vez) -> list[Parte]:
    agora = Turno(vez.pedido, chamadas=vez.chamadas)
    return [*vez.contexto, *em_texto(agora)]


def agir_e_guardar(vez: Vez) -> str:
    """Quem só conta um fato não precisa de resposta: o recibo basta."""
    fato = escrever_o_fato(vez)
    fala = ""
    if vez.tipo != "guardar" or not fato:
        fala = agir(vez)
    if fato:
        guardar(vez, fato)
    return fala


def concluir(vez: Vez) -> str:
    """Atende ao pedido, e põe o turno no histórico."""
    try:
        fala = atender(vez)
    except Desistiu as motivo:
        return str(motivo)
    turnos.append(vez.como_turno(fala))
    turnos[:] = sem_os_fatos(turnos, vez.esquecidos)
    return fala


SIM, NAO = ["s", "sim"], ["n", "não"]
COM_LOGPROBS = {"logprobs": True, "top_logprobs": 20}
MOLDES["sim_ou_nao"] = "{pergunta} Responda sim ou não."


def chance_de_comecar(troca: Troca, comecos: list[str]) -> float:
    """A probabilidade que o modelo deu a abrir a resposta com um destes tokens."""
    chance = 0.0
    for token, logprob in troca.primeiros_tokens.items():
        if token.strip(" .").lower() in comecos:
            chance += math.exp(logprob)
    return chance


def chance_de_sim(vez: Vez, pergunta: str) -> float:
    """A palavra que o modelo escolhe diz pouco. O quanto ele pendeu para o "sim" diz muito."""
    partes = [*vez.instrucoes, do_pedido(molde("sim_ou_nao", pergunta=pergunta))]
    troca = vez.enviar(partes, {**COM_LOGPROBS, "options": {"num_predict": 1}})
    sim = chance_de_comecar(troca, SIM)
    nao = chance_de_comecar(troca, NAO)
    if sim + nao == 0:
        raise Desistiu("Falhei: o modelo não disse sim nem não. Tente dizer de outro jeito.")
    return sim / (sim + nao)


CONVIVEM, DESMENTE = 0.25, 0.36  # abaixo do primeiro, a segunda pergunta nem é feita
MOLDES["convivem"] = (
    "Frase 1: “{novo}”. Frase 2: “{antigo}”. As duas podem ser verdade hoje, ao mesmo tempo?"
)
MOLDES["venceu"] = (
    "Antes eu disse: “{antigo}”. Hoje eu disse: “{novo}”. O que eu disse antes deixou de valer?"
)


def chance_de_desmentir(vez: Vez, antigo: str, novo: str) -> float:
    """Duas redações da mesma pergunta erram em lugares diferentes, e a média erra menos."""
    brigam = 1 - chance_de_sim(vez, molde("convivem", antigo=antigo, novo=novo))
    if brigam < CONVIVEM:
        return brigam
    venceu = chance_de_sim(vez, molde("venceu", antigo=antigo, novo=novo))
    return (brigam + venceu) / 2


def guardar(vez: Vez, fato: str) -> None:
    """Um fato antigo fica, ou sai inteiro. Nada o reescreve."""
    for antigo in vez.parecidos(fato, 2):
        if chance_de_desmentir(vez, antigo, fato) > DESMENTE:
            vez.mudar_a_memoria("lembrar", fato=fato, no_lugar_de=antigo)
            return
    vez.mudar_a_memoria("lembrar", fato=fato)


E_ESTE, ESTE_TAMBEM = 0.2, 0.6  # para tirar um segundo fato, é preciso mais certeza
MOLDES["qual_assunto"] = "Que assunto este pedido manda esquecer? “{pedido}”"
MOLDES["comeco_do_assunto"] = "Vou esquecer o que sei sobre"


def qual_o_assunto(vez: Vez) -> str:
    comeco = molde("comeco_do_assunto")
    assunto = completar(vez, molde("qual_assunto", pedido=vez.pedido), comeco)
    if palavras(assunto) == palavras(vez.pedido):  # ele só copiou o que estava entre aspas
        assunto = completar(vez, vez.pedido, comeco)
    return assunto


MOLDES["e_este"] = "A frase “{fato}” fala sobre “{assunto}”?"


def chance_de_ser_este(vez: Vez, fato: str, assunto: str) -> float:
    chances = []
    for versao in vez.versoes(fato):
        pergunta = molde("e_este", fato=versao, assunto=assunto)
        chances.append(chance_de_sim(vez, pergunta))
    return max(chances)


MOLDES["sem_essa_parte"] = "Copie a nota sem a parte sobre “{assunto}”: “{fato}”"
MOLDES["comeco_da_sobra"] = "A nota ficou assim:"


def o_que_sobra(vez: Vez, fato: str, assunto: str) -> str:
    """De um fato que junta duas coisas, pode ficar uma. As palavras dele só podem sair."""
    if " e " not in fato:
        return ""
    pergunta = molde("sem_essa_parte", fato=fato, assunto=assunto)
    sobra = completar(vez, pergunta, molde("comeco_da_sobra"), pode_calar=True)
    so_encurtou = set(palavras(sobra)) < set(palavras(fato))
    if sobra and so_encurtou and chance_de_ser_este(vez, sobra, assunto) < E_ESTE:
        return sobra
    return ""


def esquecer(vez: Vez) -> None:
    assunto = qual_o_assunto(vez)
    candidatos = vez.parecidos(f"{vez.pedido} {assunto}", 3)
    chances = {fato: chance_de_ser_este(vez, fato, assunto) for fato in candidatos}
    limiar = E_ESTE
    for fato in sorted(chances, key=lambda fato: chances[fato], reverse=True):
        if chances[fato] > limiar:
            sobra = o_que_sobra(vez, fato, assunto)
            vez.mudar_a_memoria("esquecer", fato=fato, manter=sobra)
            limiar = ESTE_TAMBEM


DUVIDA, CERTEZA = 0.25, 0.85  # entre os dois, o roteador não decide sozinho
VALE_GUARDAR = 0.42
MOLDES["vale_guardar"] = "Mensagem: “{pedido}”. Ela conta um fato real e duradouro da minha vida?"
MOLDES["pediu"] = "Mensagem: “{pedido}”. Nela eu peço para você anotar ou lembrar algo?"


def chance_de_valer(vez: Vez) -> float:
    """A mensagem conta um fato que vale guardar? O modelo só é ouvido se o roteador hesita."""
    conta_um_fato = vez.chances["guardar"] + vez.chances["misto"]
    if conta_um_fato < DUVIDA:
        return conta_um_fato
    if not vez.ajustes.guardar_sem_pedir:
        return chance_de_sim(vez, molde("pediu", pedido=vez.pedido))
    if conta_um_fato > CERTEZA:
        return conta_um_fato
    segunda_opiniao = chance_de_sim(vez, molde("vale_guardar", pedido=vez.pedido))
    return (conta_um_fato + segunda_opiniao) / 2


def atender(vez: Vez) -> str:
    """O que o modelo diz ao dono. Quem conta o que mudou é o código, nos recibos."""
    if vez.tipo == "desfazer":
        vez.mudar_a_memoria("desfazer")
        return ""
    if vez.tipo == "esquecer":
        esquecer(vez)
        return ""
    if vez.tipo in ("tarefa", "consulta") or chance_de_valer(vez) < VALE_GUARDAR:
        return agir(vez)
    return agir_e_guardar(vez)


CONFIRMA = 0.55
MOLDES["eu_disse"] = "Eu disse: “{fontes}.” Você disse: “{resposta}” Eu disse isso mesmo?"


def tem_apoio(vez: Vez, resposta: str) -> bool:
    """A resposta só traz nomes e números que o modelo leu, e ele confirma que os leu assim?"""
    lido = "\n".join(parte.texto for parte in vez.contexto if parte.papel != "system")
    if not sem_invencoes(resposta, f"{lido} {vez.pedido}"):
        return False
    pergunta = molde("eu_disse", fontes=de_onde_veio(resposta, lido), resposta=resposta)
    return chance_de_sim(vez, pergunta) > CONFIRMA


SABE, NAO_SABE = 0.02, 0.3  # entre os dois, a resposta é conferida
MOLDES["nao_sei"] = "Não sei: você ainda não me contou isso."


def sem_inventar(vez: Vez, partes: list[Parte]) -> str:
    """Quando inventa, o modelo quase diz "Não sei". Se ele hesitou, a resposta é conferida."""
    troca = vez.falar(partes, COM_LOGPROBS)
    resposta = vez.texto_final(troca)
    hesitacao = chance_de_comecar(troca, NAO)
    if hesitacao < SABE or resposta.startswith(("Sim", "Não")):
        return resposta
    if hesitacao < NAO_SABE and tem_apoio(vez, resposta):
        return resposta
    return molde("nao_sei")


MOLDES["conselho"] = "(Leve em conta o que eu já te contei.)"
MOLDES["comeco_do_conselho"] = "Como você me contou que"


def aconselhar(vez: Vez, partes: list[Parte]) -> str:
    """Solto, o modelo aconselha como a um estranho. Com este começo, ele parte de uma nota."""
    comeco = molde("comeco_do_conselho")
    troca = vez.falar([*partes, do_pedido(molde("conselho")), do_modelo(comeco)], {})
    return f"{comeco} {vez.texto_final(troca)}"


FIM = "responder"


def objeto(**campos: Json) -> Json:
    """O esquema de um objeto com estes campos, todos obrigatórios e nesta ordem."""
    return {"type": "object", "properties": campos, "required": list(campos)}


def esquema(ferramentas: list[Ferramenta], pode_parar: bool) -> Json:
    """Uma alternativa para cada passo possível. O servidor não deixa o modelo escrever outro."""
    passos = []
    definicoes: Json = {}
    for ferramenta in ferramentas:
        parametros = ferramenta.parametros
        definicoes |= parametros.pop("$defs", {})  # um `$ref` as procura na raiz do esquema
        passos.append(objeto(name={"const": ferramenta.nome}, arguments=parametros))
    if pode_parar:
        passos.append(objeto(name={"const": FIM}))
    return {"anyOf": passos, "$defs": definicoes}


ABRE, FECHA = "<tool_call>\n", "\n</tool_call>"
MOLDES["passo_cortado"] = (
    "Falhei: o modelo não completou um passo. Peça menos, ou aumente `reserva`."
)


class Passo(BaseModel):
    name: str
    arguments: Json = {}


def pedir_um_passo(vez: Vez, partes: list[Parte], forma: Json) -> Passo:
    """Com a resposta começada por <tool_call>, o modelo escreve a chamada como aprendeu."""
    troca = vez.enviar([*partes, do_modelo(ABRE)], {"format": forma})
    texto = "" if troca.cortada else troca.texto
    try:
        return Passo.model_validate_json(texto)
    except ValidationError:
        raise Desistiu(molde("passo_cortado")) from None


MOLDES["lido"] = "Arquivo {arquivo}:\n```\n{texto}\n```"
MOLDES["feito"] = "Já feito: {chamada}. Resultado: {resultado}"


def em_texto(turno: Turno) -> list[Parte]:
    """Os arquivos lidos, o pedido, o que foi feito e a resposta."""
    lidos, feitos = [], []
    for chamada in turno.chamadas:
        if chamada.nome == "ler_arquivo":
            texto = molde("lido", arquivo=chamada.valores, texto=chamada.resultado.strip())
            lidos.append(do_resultado(chamada.nome, texto))
        else:
            texto = molde("feito", chamada=chamada.escrita, resultado=chamada.resultado)
            feitos.append(do_resultado(chamada.nome, texto))
    partes = [*lidos, do_pedido(turno.pedido), *feitos]
    if turno.resposta:
        partes.append(do_modelo(turno.resposta))
    return partes


MOLDES["sem_rodadas"] = (
    "Parei: cheguei ao limite de {passos} rodada(s) sem terminar. "
    "Divida o pedido em partes ou aumente `passos` nos ajustes."
)


def rodar(vez: Vez, precisa_agir: bool) -> None:
    """Pede um passo, executa-o e pede o seguinte, até o modelo dizer que acabou."""
    partes = [*vez.contexto, *catalogo(vez.ferramentas())]
    partes += em_texto(Turno(vez.pedido, chamadas=vez.chamadas))
    feitos: list[Passo] = []
    for _ in range(vez.ajustes.passos):
        partes += vez.lembrete()
        ferramentas = {ferramenta.nome: ferramenta for ferramenta in vez.ferramentas()}
        pode_parar = bool(feitos) or not precisa_agir
        passo = pedir_um_passo(vez, partes, esquema(list(ferramentas.values()), pode_parar))
        if passo.name not in ferramentas or passo in feitos:  # quem se repete já acabou
            return
        chamada = vez.usar(ferramentas[passo.name], passo.arguments)
        if chamada.recusada:  # os passos seguintes podem depender deste
            return
        feitos.append(passo)
        escrito = json.dumps(dict(passo), ensure_ascii=False)
        partes.append(do_modelo(ABRE + escrito + FECHA))
        partes.append(do_resultado(chamada.nome, chamada.resultado))
    raise Desistiu(molde("sem_rodadas", passos=str(vez.ajustes.passos)))


SEGURO = 0.8  # daqui para cima, o roteador tem certeza


def precisa_agir(vez: Vez) -> bool:
    """Diante de uma ordem clara, o primeiro passo não pode ser parar."""
    if vez.chances[vez.tipo] <= SEGURO or not vez.ajustes.exigir_ferramenta:
        return False
    if vez.tipo == "consulta":
        return vez.anexos == 0
    return vez.tipo == "tarefa"


def agir(vez: Vez) -> str:
    """Usa as ferramentas que couberem. Se os recibos não bastam, o modelo responde."""
    vez.anexar()
    if vez.ferramentas():
        rodar(vez, precisa_agir(vez))
    passos = vez.chamadas[vez.anexos :]
    if any(chamada.recusada for chamada in vez.chamadas):
        return ""
    if vez.tipo == "tarefa" and passos and passos[-1].recibo:
        return ""
    return redigir(vez)


MOLDES["com_o_resultado"] = "Agora me responda, com base no resultado."


def redigir(vez: Vez) -> str:
    partes = o_que_o_modelo_le(vez)
    ha_notas = any(parte.tipo == "memoria" for parte in partes)
    if partes[-1].tipo == "resultados":
        partes.append(do_pedido(molde("com_o_resultado")))
    elif vez.tipo == "conselho" and ha_notas:
        return aconselhar(vez, partes)
    elif vez.tipo == "pergunta" and not vez.chamadas:
        return sem_inventar(vez, partes)
    return vez.texto_final(vez.falar(partes, {}))


EMBALO = 15  # quantas vezes aumenta a chance de o tipo se repetir


def depois_de(anterior: Turno, chances: Chances) -> Chances:
    """Logo depois de usar uma ferramenta, um "e sal também" deve ser mais do mesmo."""
    if not anterior.tipo or not anterior.chamadas:
        return chances
    forcas = dict(chances)
    forcas[anterior.tipo] *= EMBALO
    total = sum(forcas.values())
    return {tipo: forca / total for tipo, forca in forcas.items()}


pasta = Pasta("trabalho", aprovar=perguntar)
extras: list = []  # as suas ferramentas
pecas = Pecas(busca, pasta, rotear, extras)


def abrir(pedido: str, mostrar=print) -> Vez:
    anterior = ultimo_turno()
    chances = depois_de(anterior, rotear(pedido))
    return Vez(pedido, chances, anterior, instrucoes(), contexto, enviar, pecas, mostrar)


LIMITE, RESERVA = 4096, 256


def enviar(partes: list[Parte], campos: dict) -> Troca:
    opcoes = {"num_ctx": LIMITE, "num_predict": RESERVA, "repeat_penalty": 1}
    opcoes |= campos.get("options", {})
    requisicao = {"messages": em_mensagens(partes), **campos, "options": opcoes}
    return modelo.conversar({**requisicao, "truncate": False, "shift": False})


FOLGA = 0.7  # a parte do espaço que nos permitimos ocupar


def cabe(pedido: str) -> bool:
    estimados = custo([*contexto(pedido), do_pedido(pedido)])
    return estimados <= FOLGA * (LIMITE - RESERVA)


def cortar(pedido: str, mostrar) -> None:
    antes = len(turnos)
    while turnos and not cabe(pedido):
        turnos.pop(0)
    if len(turnos) < antes:
        mostrar(f"[aviso] Cortei {antes - len(turnos)} turno(s) para caber no contexto.")


MOLDES["resumir"] = (
    "Anote o que eu contei acima, em frases curtas, com todos os nomes e números. "
    "Pule as perguntas."
)


def compactar(mostrar) -> None:
    velhos = turnos[:-1]
    falas = "\n".join(turno.pedido for turno in velhos)
    resumo = enviar([do_pedido(falas), do_pedido(molde("resumir"))], {}).texto
    turnos[:-1] = [Turno(f"Resumo do que já conversamos:\n{resumo}", "Certo.")]
    mostrar(f"[aviso] Resumi {len(velhos)} turno(s) antigo(s).")


def abrir_espaco(pedido: str, mostrar) -> None:
    if len(turnos) > 1 and not cabe(pedido):
        compactar(mostrar)
    cortar(pedido, mostrar)


def responder(pedido: str, mostrar=print) -> tuple[str, int]:
    """A resposta do agente, e quantas rodadas ela levou."""
    abrir_espaco(pedido, mostrar)
    vez = abrir(pedido, mostrar)
    fala = concluir(vez)
    return vez.com_os_recibos(fala), len(vez.chamadas) + 1


if __name__ == "__main__":
    sys.exit(como_programa(responder))
