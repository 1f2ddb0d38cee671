"""As primeiras perguntas ao modelo: que tipo de mensagem é esta, e o que ela conta sobre o dono?"""

from dataclasses import dataclass

from kit.agente.contexto.envio import Mensageiro, objeto
from kit.agente.contexto.montagem import Parte, do_pedido
from kit.agente.prompts import molde
from kit.modelo.trocas import Json

TIPOS = ["pergunta", "conselho", "conversa", "traduzir", "guardar", "esquecer", "arquivo"]
PODEM_CONTAR_ALGO = ("conselho", "conversa", "guardar")
PRAZOS = ["duradouro", "passageiro", "imaginário"]


@dataclass(frozen=True)
class Analise:
    """`tipo` é um dos TIPOS ou o nome de uma ferramenta do aluno. `prazo` é o do `fato`."""

    tipo: str
    fato: str = ""
    prazo: str = ""


def analisar(
    mensageiro: Mensageiro,
    base: list[Parte],
    fatos: list[Parte],
    pedido: str,
    ferramentas: list[str],
) -> Analise:
    """São duas perguntas porque, convidado a achar um fato, o modelo acha um até numa pergunta."""

    def perguntar(antes: list[Parte], nome: str, esquema: Json) -> Json:
        return mensageiro.preencher([*antes, do_pedido(molde(nome, pedido=pedido))], esquema)

    tipos = objeto(tipo={"enum": TIPOS + ferramentas})
    tipo = str(perguntar(base + fatos, "classificar", tipos).get("tipo", ""))
    if tipo not in PODEM_CONTAR_ALGO:
        return Analise(tipo)
    com_fato = objeto(afirma={"type": "string"}, e={"enum": PRAZOS})
    # Agora sem os fatos: se os visse, o modelo diria que o dono acabou de contá-los.
    fato = perguntar(base, "extrair", {"anyOf": [objeto(afirma={"type": "null"}), com_fato]})
    return Analise(tipo, str(fato.get("afirma") or ""), str(fato.get("e", "")))
