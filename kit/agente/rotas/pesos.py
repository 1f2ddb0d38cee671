"""Os dois roteadores que vêm treinados: com os vetores de significado, e só com as letras."""

from functools import cache
from pathlib import Path

import numpy as np

from kit.agente.nucleo.roteador import Roteador

ARQUIVOS = {
    True: Path(__file__).with_name("com-vetores.npz"),
    False: Path(__file__).with_name("sem-vetores.npz"),
}


@cache
def roteador(com_vetores: bool) -> Roteador:
    with np.load(ARQUIVOS[com_vetores]) as salvo:
        colunas = {pista: n for n, pista in enumerate(salvo["pistas"].tolist())}
        pesos = salvo["pesos"].astype(np.float32)
        return Roteador(salvo["tipos"].tolist(), colunas, pesos, salvo["bases"])
