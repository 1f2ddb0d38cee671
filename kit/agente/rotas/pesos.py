"""Os dois roteadores que vêm treinados: com os vetores de significado, e só com as letras."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

ARQUIVOS = {
    True: Path(__file__).with_name("com-vetores.npz"),
    False: Path(__file__).with_name("sem-vetores.npz"),
}
EXEMPLOS = Path(__file__).with_name("exemplos.tsv")


@cache
def pesos_treinados(com_vetores: bool) -> tuple[list[str], dict[str, int], Any, Any]:
    """Os campos de um `Roteador`: os tipos, as colunas, os pesos e as bases."""
    with np.load(ARQUIVOS[com_vetores]) as salvo:
        colunas = {pista: n for n, pista in enumerate(salvo["pistas"].tolist())}
        return salvo["tipos"].tolist(), colunas, salvo["pesos"].astype(np.float32), salvo["bases"]
