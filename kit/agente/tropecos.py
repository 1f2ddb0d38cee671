"""O que impede um texto do modelo de valer como resposta. Nada aqui lê as palavras do dono."""

import re

from kit.agente.caixa import DE_LEITURA
from kit.agente.rastro import Chamada
from kit.base.texto import dobrar, palavras

TROPECOS = {
    "vazia": "o modelo devolveu uma resposta vazia",
    "chamada_em_texto": "o modelo escreveu uma chamada de ferramenta como texto",
    "sem_ferramenta": "o modelo disse que fez algo sem chamar a ferramenta, e nada foi feito",
}
MARCACAO = re.compile(
    r"</?(tool_call|tool_response|tools|function)\b|<\|\w+\|>|\[TOOL_CALLS\]|^\[\w+\(.*\)\]$"
    r"""|["']name["']\s*:[^{}]*["'](arguments|parameters)["']\s*:|^\W*\{\s*"name"\s*:"""
    r"""|^\{"(tipo|fato|resposta|ferramenta)":|^\{"\w+":\{"""
)
ALEGA_ACAO = re.compile(
    r"(?<!nao )(?<!nao [oa] )\b(guardei|anotei|salvei|gravei|memorizei|registrei|apaguei|removi"
    r"|esqueci|atualizei|adicionei|acrescentei|escrevi|criei|(des|re)?marquei|agendei|cancelei"
    r"|enviei|vou (me )?(lembrar|guardar|anotar))\b"
    r"|(^|[.!,] |(?<!nao )\b(foi|esta) )"
    r"(guardad|anotad|salv|apagad|esquecid|agendad|marcad)[oa]( com sucesso|[.!:]|$)"
)


def fala_como_o_dono(texto: str) -> bool:
    """O modelo copiou o fato, e diz "meu cachorro" de um cachorro que não é dele?"""
    return palavras(texto)[:1] in (["meu"], ["minha"], ["meus"], ["minhas"])


def tropeco(texto: str, chamadas: list[Chamada], exigir_ferramenta: bool) -> str:
    """A chave de TROPECOS, ou "" se o texto serve."""
    if not (texto := texto.strip()):
        return "vazia"
    if MARCACAO.search(texto):
        return "chamada_em_texto"
    agiu = any(not c.recusada and c.nome not in DE_LEITURA for c in chamadas)
    suspeito = exigir_ferramenta and not agiu
    return "sem_ferramenta" if suspeito and ALEGA_ACAO.search(dobrar(texto)) else ""
