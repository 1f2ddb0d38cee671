"""Treina o roteador. Só quem muda exemplos.tsv precisa disto."""

import hashlib
from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np

from kit.agente.nucleo.roteador import Roteador, em_numeros, pistas
from kit.agente.rotas import pesos
from kit.avaliacao.decisoes import exemplos_de_treino
from kit.base.texto import ler_texto

Vetor = Callable[[str], Sequence[float]]


def impressao() -> str:
    return hashlib.sha256(ler_texto(pesos.EXEMPLOS).encode()).hexdigest()


def treinar(vetor: Vetor) -> Roteador:
    """Uma regressão logística. Uma pista que aparece em menos de três exemplos fica de fora."""
    from scipy.sparse import csr_array
    from sklearn.linear_model import LogisticRegression

    tipos, mensagens = zip(*exemplos_de_treino(), strict=True)
    vezes = Counter(pista for mensagem in mensagens for pista in pistas(mensagem))
    repetidas = sorted(pista for pista in vezes if vezes[pista] > 2)
    colunas = {pista: n for n, pista in enumerate(repetidas)}
    linhas = np.array([em_numeros(m, vetor(m), colunas) for m in mensagens])
    regressao = LogisticRegression(alpha=0.025, max_iter=500).fit(csr_array(linhas), tipos)
    return Roteador(regressao.classes_.tolist(), colunas, regressao.coef_, regressao.intercept_)


def origem(com_vetores: bool) -> str:
    """A impressão digital dos exemplos com que ele foi treinado."""
    with np.load(pesos.ARQUIVOS[com_vetores]) as salvo:
        return str(salvo["origem"])


def salvar(treinado: Roteador, com_vetores: bool) -> None:
    np.savez_compressed(
        pesos.ARQUIVOS[com_vetores],
        tipos=treinado.tipos,
        pistas=list(treinado.colunas),
        pesos=treinado.pesos.astype(np.float16),
        bases=treinado.bases,
        origem=impressao(),
    )
    pesos.pesos_treinados.cache_clear()


def treinar_se_mudou(vetor: Vetor) -> None:
    for com_vetores, qual in [(True, vetor), (False, lambda _: ())]:
        if not pesos.ARQUIVOS[com_vetores].exists() or origem(com_vetores) != impressao():
            salvar(treinar(qual), com_vetores)
