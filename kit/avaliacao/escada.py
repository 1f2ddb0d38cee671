"""A escada da aula 7. Cada degrau é o código das células dela, até aquele ponto."""

import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kit.agente.casa import MATERIAL
from kit.avaliacao.casos import TIPOS, amostra
from kit.avaliacao.medicao import Medicao, referencia
from kit.avaliacao.medidor import DA_AULA_4, medir
from kit.base.texto import MB, ler_texto

AULA = MATERIAL / "aulas" / "07_usar_a_memoria.ipynb"
DEGRAUS = [
    "agente da aula 4",
    "1. sem ferramentas",
    "2. fatos ao lado do pedido",
    "3. licença para não saber",
    "4. o tipo da mensagem",
    "5. a chamada sob um esquema",
    "6. esquecer",
]


@contextmanager
def agente_do_degrau(numero: int) -> Iterator[Path]:
    """Um agente.py com as células marcadas de `degrau-0` até `degrau-N`."""
    marcas = {f"degrau-{n}" for n in range(numero + 1)}
    celulas = json.loads(ler_texto(AULA, 64 * MB))["cells"]
    trechos = ["".join(c["source"]) for c in celulas if marcas & {*c["metadata"].get("tags", [])}]
    with tempfile.TemporaryDirectory() as pasta:
        agente = Path(pasta, "agente.py")
        agente.write_text("\n\n".join(trechos) if numero else ler_texto(DA_AULA_4), "utf-8")
        yield agente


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
