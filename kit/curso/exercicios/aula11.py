"""Aula 11: o que um plano deixou por fazer, e o recuo exponencial."""

from pathlib import Path

from kit.curso.exercicios import Funcao, chamar, exigir, nos_exemplos
from kit.erros import Recusa, TenteDeNovo

SOBRAS = [
    (("leia a.txt e anote 12 em b.txt", [{"nome": "a.txt"}]), ["12", "b.txt"]),
    (("leia a.txt.", []), ["a.txt"]),
    (("anote o pão em b.txt", [{"nome": "b.txt", "linha": "pão"}]), []),
    (("gastei 30, e depois 45", [{"valor": 30}, {"texto": "foram 45."}]), []),
    (("registre 5 e 15", [{"valor": 15}]), ["5"]),
    (("mude lista.txt", [{"nome": "minha-lista.txt"}]), ["lista.txt"]),
    (("some 7 com 7", [{}]), ["7"]),
    (("em b.txt, anote 12 e o código XK42BR", []), ["b.txt", "12"]),
]


def e1(casa: Path, sobras: Funcao) -> str:
    nos_exemplos(sobras, SOBRAS)
    return f"A sua guarda acertou os {len(SOBRAS)} pedidos."


def e2(casa: Path, insistir: Funcao) -> str:
    cai, nao_existe = TenteDeNovo("caiu"), Recusa("não existe")
    situacoes: list[tuple[str, list[Exception], int, tuple[str, int, list[int]]]] = [
        ("dá certo de primeira", [], 3, ("feito", 1, [])),
        ("cai uma vez", [cai], 3, ("feito", 2, [1])),
        ("cai quatro vezes", [cai] * 4, 5, ("feito", 5, [1, 2, 4, 8])),
        ("cai sempre", [cai] * 50, 3, ("TenteDeNovo", 3, [1, 2])),
        ("levanta uma Recusa comum", [nao_existe] * 50, 3, ("Recusa", 1, [])),
    ]
    for descricao, falhas, vezes, certo in situacoes:
        veio = _observar(insistir, falhas, vezes)
        exigir(
            veio == certo,
            f"Com uma ação que {descricao} e vezes={vezes}, {_contar(*veio)}. "
            f"O certo: {_contar(*certo)}.",
        )
    return "A sua função insiste, espera cada vez mais e sabe a hora de desistir."


def _observar(
    insistir: Funcao, falhas: list[Exception], vezes: int
) -> tuple[object, int, list[int]]:
    tentativas: list[None] = []
    esperas: list[int] = []

    def acao() -> str:
        tentativas.append(None)
        if len(tentativas) <= len(falhas):
            raise falhas[len(tentativas) - 1]
        return "feito"

    try:
        fim = chamar(insistir, acao, vezes, esperas.append)
    except Recusa as erro:
        fim = type(erro).__name__
    return fim, len(tentativas), esperas


def _contar(fim: object, tentativas: int, esperas: list[int]) -> str:
    desfecho = f"levanta {fim}" if fim in ("TenteDeNovo", "Recusa") else f"devolve {fim!r}"
    return f"ela {desfecho}, depois de {tentativas} tentativa(s) e das esperas {esperas[:6]}"
