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
    "2. fatos ao lado do pedido",
    "3. licença para não saber",
    "4. o tipo da mensagem",
    "5. a chamada sob um esquema",
    "6. esquecer",
    "7. exemplos",
]


def agente_do_degrau(numero: int) -> AbstractContextManager[Path]:
    """Um agente.py com as células marcadas de `degrau-0` até `degrau-N`."""
    marcas = [f"degrau-{n}" for n in range(numero + 1)]
    return como_agente(codigo_da_aula(7, *marcas) if numero else ler_texto(DA_AULA_4))


def medir_degrau(numero: int, casa: str | Path = ".") -> Medicao:
    """Num caso de desenvolvimento de cada tipo."""
    with agente_do_degrau(numero) as agente:
        return medir(agente, nome=DEGRAUS[numero], casa=casa)


def medir_a_linha_de_base(casa: str | Path = ".") -> Medicao:
    """O agente da aula 4, com mais casos dos tipos de que as aulas 4 e 6 tratam."""
    mais = {"direta": 6, "parafrase": 2, "entre_muitos": 3, "guardar": 8, "nada": 3}
    return medir(DA_AULA_4, amostra(dict.fromkeys(TIPOS, 1) | mais), nome=DEGRAUS[0], casa=casa)


def escada_de_referencia() -> list[Medicao]:
    """Do agente da aula 4 ao da aula 7, como medidos no modelo de referência."""
    return [referencia(f"degrau-{numero}") for numero in range(len(DEGRAUS))]
