"""Aula 9: o menor limite que serve, e uma política de compactação."""

import copy
import random
from numbers import Integral
from pathlib import Path

from kit.avaliacao.medicao import Medicao
from kit.curso.exercicios import Funcao, chamar, com_modelo, exigir, nos_exemplos
from kit.modelo.trocas import Json

PARTES = {"instruções": 300, "conversa": 500, "e-mails": 400}
REPARTIDOS = [
    ((PARTES, 2000), PARTES),
    ((PARTES, 1000), {"instruções": 300, "conversa": 500, "e-mails": 200}),
    ((PARTES, 450), {"instruções": 300, "conversa": 150, "e-mails": 0}),
    (({"fatos": 90, "recados": 20}, 50), {"fatos": 50, "recados": 0}),
]


def e1(
    casa: Path, medicoes: dict[int, Medicao], menor: int | None, repartir: Funcao | None = None
) -> str:
    if repartir:
        nos_exemplos(repartir, REPARTIDOS)
    exigir(len(medicoes) >= 3, "Meça pelo menos três limites.")
    for limite, medicao in medicoes.items():
        usado = com_modelo(medicao).opcoes.get("num_ctx", limite if not medicao.opcoes else None)
        exigir(
            usado == limite,
            "O seu agente não obedeceu ao limite. Rode `aula.reconstruir_agente()`.",
        )
    acertos = {limite: medicoes[limite].placar.acertos for limite in sorted(medicoes, reverse=True)}
    ruins = [limite for limite in acertos if acertos[limite] < acertos[max(acertos)]]
    exigir(ruins, "O placar não caiu em nenhum limite. Acrescente um menor, até ele cair.")
    certo = min(limite for limite in acertos if limite > max(ruins))
    exigir(menor == certo, f"Os acertos por limite foram {acertos}. Qual é o menor antes da queda?")
    return f"Acertos por limite: {acertos}. Com {certo} tokens, o seu agente ainda mantém o placar."


def e2(casa: Path, politica: Funcao, encurtar: Funcao | None = None) -> str:
    sorteio = random.Random(9)
    situacoes = [([50] * 10, 400), ([30, 30, 900], 400), ([500, 20, 20, 20], 400), ([70], 40)]
    for _ in range(200):
        custos = [sorteio.randint(10, 300) for _ in range(sorteio.randint(1, 30))]
        situacoes.append((custos, sorteio.randint(1, sum(custos))))
    for custos, espaco in situacoes:
        quantos = chamar(politica, custos[:], espaco)
        caso = f"Com os custos {custos} e espaço {espaco}, veio {quantos!r}:"
        exigir(
            isinstance(quantos, Integral) and int(quantos) >= 0,
            f"{caso} devolva um número inteiro de turnos.",
        )
        exigir(quantos < len(custos), f"{caso} o último turno precisa ficar inteiro.")
        ficam = custos[quantos:]
        exigir(
            len(ficam) == 1 or sum(ficam) <= espaco / 2,
            f"{caso} o que fica passa da metade do espaço.",
        )
        desperdicio = quantos > 0 and sum(custos[quantos - 1 :]) <= espaco / 4
        exigir(not desperdicio, f"{caso} você resumiu um turno que cabia com folga.")
    if encurtar:
        _encurtar(encurtar)
    return f"A sua política cumpriu as regras em {len(situacoes)} conversas."


def _encurtar(encurtar: Funcao) -> None:
    def conversa(*textos: str) -> list[Json]:
        papeis = ["user", "tool", "tool", "tool", "assistant"]
        return [{"role": p, "content": t} for p, t in zip(papeis, textos, strict=False)]

    longa = conversa("leia os três", "arroz e feijão", "sal", "café com leite", "Li os três.")
    curta = conversa("leia os três", "arroz…", "sal", "café com leite", "Li os três.")
    exata = conversa("oi", "arroz", "café com leite")
    nos_exemplos(encurtar, [((longa, 5), curta), ((exata, 5), exata), ((longa[:1], 5), longa[:1])])
    original = copy.deepcopy(longa)
    chamar(encurtar, longa, 5)
    exigir(longa == original, "`encurtar` alterou as mensagens que recebeu. Trabalhe em cópias.")
