"""Uma chamada de ferramenta escrita como texto nunca é mostrada como resposta."""

import re

MARCACAO = re.compile(
    r"</?(tool_call|tool_response|tools|function)\b|<\|\w+\|>|\[TOOL_CALLS\]|^\[\w+\(.*\)\]$"
    r"""|["']name["']\s*:[^{}]*["'](arguments|parameters)["']\s*:|^\W*\{\s*"name"\s*:"""
    r"""|^\{"(tipo|fato|resposta|ferramenta)":|^\{"\w+":\{"""
)


def e_crua(texto: str) -> bool:
    return bool(MARCACAO.search(texto.strip()))
