"""`kit.agente.tropecos`: a lista de verbos que achava, numa resposta, uma ação só alegada."""

import re

from kit.agente.contexto.montagem import DE_LEITURA
from kit.agente.rastro import Chamada
from kit.agente.resposta_crua import e_crua
from kit.base.texto import dobrar

TROPECOS = {
    "vazia": "o modelo devolveu uma resposta vazia",
    "chamada_em_texto": "o modelo escreveu uma chamada de ferramenta como texto",
    "sem_ferramenta": "o modelo disse que fez algo sem chamar a ferramenta, e nada foi feito",
}
ALEGA_ACAO = re.compile(
    r"(?<!nao )(?<!nao [oa] )\b(guardei|anotei|salvei|gravei|memorizei|registrei|apaguei|removi"
    r"|esqueci|atualizei|adicionei|acrescentei|escrevi|criei|(des|re)?marquei|agendei|cancelei"
    r"|enviei|vou (me )?(lembrar|guardar|anotar))\b"
    r"|(^|[.!,] |(?<!nao )\b(foi|esta) )"
    r"(guardad|anotad|salv|apagad|esquecid|agendad|marcad)[oa]( com sucesso|[.!:]|$)"
)


def tropeco(texto: str, chamadas: list[Chamada], exigir_ferramenta: bool) -> str:
    """A chave de TROPECOS, ou "" se o texto serve."""
    if not (texto := texto.strip()):
        return "vazia"
    if e_crua(texto):
        return "chamada_em_texto"
    agiu = any(not c.recusada and c.nome not in DE_LEITURA for c in chamadas)
    suspeito = exigir_ferramenta and not agiu
    return "sem_ferramenta" if suspeito and ALEGA_ACAO.search(dobrar(texto)) else ""
