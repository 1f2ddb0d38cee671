"""O que o dono vê antes de aprovar a mudança de um arquivo."""

from collections import Counter
from os.path import commonprefix

from kit.base.texto import uma_linha

LINHAS, LETRAS = 40, 200


def diferenca(antigo: str, novo: str) -> str:
    """As linhas que saem (-) e as que entram (+). O que não couber é contado, nunca escondido.

    Só contamos as linhas: alinhá-las, como faz o `difflib`, leva minutos num arquivo grande.
    """
    antes, depois = antigo.splitlines(), novo.splitlines()
    saem, entram = Counter(antes) - Counter(depois), Counter(depois) - Counter(antes)
    mudancas = [("-", linha) for linha in saem.elements()]
    mudancas += [("+", linha) for linha in entram.elements()]
    if not mudancas:
        return "(as linhas são as mesmas)" if antes == depois else "(só a ordem das linhas muda)"
    # De uma linha comprida que foi editada, o que interessa é o ponto da edição.
    iguais = len(commonprefix([*saem, *entram])) if saem and entram else 0
    ocultas = len(mudancas) - LINHAS
    if ocultas > 0:
        del mudancas[LINHAS // 2 : -LINHAS // 2]
    linhas = [f"{sinal} {_trecho(linha, iguais)}" for sinal, linha in mudancas]
    if ocultas > 0:
        linhas.insert(LINHAS // 2, f"… e mais {ocultas} linha(s) alterada(s) …")
    return "\n".join(linhas)


def _trecho(linha: str, iguais: int) -> str:
    if len(linha) <= LETRAS:
        return uma_linha(linha)
    inicio = max(0, iguais - LETRAS // 4)
    trecho = uma_linha(linha[inicio : inicio + LETRAS])
    return f"{'…' if inicio else ''}{trecho} [cortada: a linha tem {len(linha)} caracteres]"
