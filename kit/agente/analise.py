"""As primeiras perguntas ao modelo: que tipo de mensagem é esta, e o que ela conta sobre o dono?"""

from dataclasses import dataclass

from kit.agente.contexto.envio import Mensageiro, objeto
from kit.agente.contexto.montagem import Parte, do_pedido
from kit.agente.prompts import molde
from kit.base.texto import palavras, sem_invencoes
from kit.modelo.trocas import Json

PODEM_CONTAR_ALGO = ["recomendação", "guardar", "correção"]
SO_PROSA = ["tradução", "brincadeira", "desabafo", "conversa"]
TIPOS = [*PODEM_CONTAR_ALGO, "pergunta", *SO_PROSA, "esquecer", "arquivo"]
NATUREZAS = ["biografia", "momento", "fantasia"]
ESQUEMA_DO_FATO = {
    "anyOf": [objeto(fato={"type": "null"}), objeto(fato={"type": "string"}, e={"enum": NATUREZAS})]
}


@dataclass(frozen=True)
class Analise:
    """`tipo` é um dos TIPOS ou o nome de uma ferramenta do aluno. `natureza` é a do `fato`."""

    tipo: str
    fato: str = ""
    natureza: str = ""
    hesitou: bool = False  # antes de ver os arquivos citados, o modelo disse `guardar`


def analisar(
    mensageiro: Mensageiro,
    base: list[Parte],
    pedido: str,
    ferramentas: list[str],
    anterior: str,
    arquivos: list[str],
) -> Analise:
    """São duas perguntas porque, convidado a achar um fato, o modelo acha um até numa pergunta.

    Nenhuma delas mostra a memória: se a visse, o modelo diria que o dono acabou de contá-la.
    Na dúvida, ele chama tudo de `guardar`. Por isso, às vezes revê o tipo com uma pista: os
    `arquivos` que a mensagem cita, ou o tipo da `anterior`.
    """

    def perguntar(nome: str, esquema: Json) -> Json:
        pergunta = molde(nome, pedido=pedido, anterior=anterior, arquivos=" e ".join(arquivos))
        return mensageiro.preencher([*base, do_pedido(pergunta)], esquema)

    def classificar(nome: str) -> str:
        return str(perguntar(nome, objeto(tipo={"enum": TIPOS + ferramentas})).get("tipo", ""))

    def extrair(nome: str) -> tuple[str, str]:
        achado = perguntar(nome, ESQUEMA_DO_FATO)
        return str(achado.get("fato") or ""), str(achado.get("e", ""))

    tipo = classificar("classificar")
    if hesitou := tipo in ("guardar", "correção") and bool(arquivos):
        tipo = classificar("rever_com_arquivos")
    if tipo not in PODEM_CONTAR_ALGO:
        return Analise(tipo, hesitou=hesitou)

    dito = " ".join([*(parte.texto for parte in base if parte.tipo == "conversa"), pedido])
    segue = anterior in ("pergunta", "arquivo", *ferramentas)
    fato, natureza = extrair("extrair")
    if tipo == "guardar" and not (segue or arquivos or sem_invencoes(fato, dito)):
        fato, natureza = extrair("extrair_de_novo")
    # O modelo completa o que falta: de "Porto Velho", ele tira "Vivo em Porto Velho".
    tolerancia = 0 if len(palavras(pedido)) < 5 else 1 if natureza == "momento" else len(fato)
    if len(radicais(fato) - radicais(dito)) > tolerancia or not sem_invencoes(fato, dito):
        fato = ""

    sustentado = natureza == "biografia" and len(radicais(fato) & radicais(pedido)) > 1
    if arquivos and not sustentado:
        fato = ""
    if tipo == "guardar" and segue and not sustentado:
        tipo = classificar("rever_com_a_anterior")
    if tipo not in PODEM_CONTAR_ALGO:
        return Analise(tipo)
    return Analise("guardar" if tipo == "correção" else tipo, fato, natureza)


def radicais(texto: str) -> set[str]:
    """O começo das palavras compridas: basta para "vence" combinar com "vencer"."""
    return {palavra[:4] for palavra in palavras(texto) if len(palavra) > 3}
