"""A escada da aula 7. Cada degrau é o código das células dela, até aquele ponto."""

from contextlib import AbstractContextManager
from pathlib import Path

from kit.avaliacao.casos import TIPOS, amostra
from kit.avaliacao.das_celulas import codigo_da_aula, como_agente
from kit.avaliacao.medicao import Medicao, referencia
from kit.avaliacao.medidor import DA_AULA_4, medir
from kit.base.texto import ler_texto

DEGRAUS = [
    "agente da aula 4",
    "1. sem ferramentas",
    "2. as notas, na voz do dono",
    "3. licença para não saber",
    "4. um roteador",
    "5. a resposta começada",
    "6. trocar um fato",
    "7. esquecer",
]


def agente_do_degrau(numero: int) -> AbstractContextManager[Path]:
    """Um agente.py com as células marcadas de `degrau-0` até `degrau-N`."""
    marcas = [f"degrau-{n}" for n in range(numero + 1)]
    return como_agente(codigo_da_aula(7, *marcas) if numero else ler_texto(DA_AULA_4))


def medir_degrau(numero: int, casa: str | Path = ".") -> Medicao:
    """Em 30 casos de desenvolvimento: um de cada tipo, e mais dos que as aulas 4 e 6 tratam."""
    mais = {"direta": 6, "parafrase": 2, "entre_muitos": 3, "guardar": 8, "nada": 3}
    casos = amostra(dict.fromkeys(TIPOS, 1) | mais)
    with agente_do_degrau(numero) as agente:
        return medir(agente, casos, nome=DEGRAUS[numero], casa=casa)


def escada_de_referencia() -> list[Medicao]:
    """Do agente da aula 4 ao da aula 7, como medidos no modelo de referência."""
    return [referencia(f"degrau-{numero}") for numero in range(len(DEGRAUS))]
