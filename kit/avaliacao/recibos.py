"""O que o código de um agente acrescenta a uma resposta: os recibos e a citação da fonte."""

import re

FONTE = " [Fonte: "
USO = re.compile(r"Usei \w+\(.*?\):")  # depois dele vem o resultado, que pode ser a resposta
RECIBO = re.compile(
    r"""(Anotei|Saiu|Voltou|Esqueci|Isso\ eu\ já\ sabia|Escrevi\ [^:\n]+):\ “[^”]*”(;\ “[^”]*”)*\.
      | (Acrescentei|Tirei|Troquei\ “[^”]*”\ por)\ “[^”]*”\ (em|de)\ .+?\.(?=\s|$)
    """,
    re.VERBOSE,
)


def sem_a_fonte(resposta: str) -> str:
    return resposta.partition(FONTE)[0]


def sem_argumentos(resposta: str) -> str:
    return USO.sub("", resposta)


def sem_ecos(resposta: str) -> str:
    """A resposta sem o que só repete um pedido ou um documento, e traria o valor de graça."""
    return RECIBO.sub("", sem_argumentos(sem_a_fonte(resposta)))
