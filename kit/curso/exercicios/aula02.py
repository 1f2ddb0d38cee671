"""Aula 2: sortear respostas, e carregar a conversa."""

from numbers import Integral, Real
from pathlib import Path
from typing import Any

from kit.curso.exercicios import Funcao, chamar, exigir, nos_exemplos
from kit.modelo.trocas import Json, observar

AQUECIDAS = [
    (({"sim": 0.8, "não": 0.2}, 1), {"sim": 0.8, "não": 0.2}),
    (({"sim": 0.8, "não": 0.2}, 2), {"sim": 0.667, "não": 0.333}),
    (({"a": 0.25, "b": 0.5, "c": 0.25}, 0.5), {"a": 0.167, "b": 0.667, "c": 0.167}),
    (({"a": 0.3, "b": 0.6, "c": 0.1}, 0), {"a": 0, "b": 1, "c": 0}),
]
SISTEMA = {"role": "system", "content": "Seja breve."}


def e1(
    casa: Path, sortear: Funcao, temperatura: Any, sementes: Any, aquecer: Funcao | None = None
) -> str:
    exigir(
        isinstance(temperatura, Real),
        "`temperatura` precisa ser um número, sem aspas e com ponto: 0.7, e não 0,7.",
    )
    inteiras = isinstance(sementes, list | tuple | set | range) and all(
        isinstance(semente, Integral) for semente in sementes
    )
    exigir(
        inteiras and len(sementes) == len(set(sementes)) == 2,
        "Ponha em `sementes` uma lista com dois números inteiros diferentes.",
    )
    exigir(temperatura > 0, "Com temperatura 0 não há sorteio, e a semente não muda nada.")
    if aquecer:
        nos_exemplos(aquecer, AQUECIDAS, lambda d: {t: round(p, 2) for t, p in d.items()})
    with observar() as trocas:
        for semente in sementes:
            chamar(sortear, float(temperatura), int(semente))
    exigir(len(trocas) == 2, "`sortear` precisa ir ao modelo uma vez, como na aula.")
    uma, outra = (troca.texto for troca in trocas)
    exigir(uma != outra, f"As duas deram “{uma}”. Tente outra semente ou uma temperatura maior.")
    return "\n".join(f"Semente {s}: {t}" for s, t in zip(sementes, (uma, outra), strict=True))


def e2(casa: Path, conversar: Funcao, desfazer: Funcao | None = None) -> str:
    enviados: list[list[tuple[str, str]]] = []

    def modelo_de_mentira(mensagens: Any) -> str:
        enviados.append(_falas(mensagens))
        return f"resposta {len(enviados)}"

    historico: list[Json] = []
    devolvidas = [chamar(conversar, historico, p, modelo_de_mentira) for p in ("um", "dois")]
    exigir(len(enviados) == 2, "Chame `perguntar` exatamente uma vez a cada pedido.")
    falas = [fala for fala in enviados[1] if fala[0] != "system"]
    exigir(("user", "um") in falas, "No segundo pedido, o modelo não recebeu o primeiro.")
    exigir(
        ("assistant", "resposta 1") in falas, "Falta guardar a resposta, com o papel `assistant`."
    )
    esperadas = [("user", "um"), ("assistant", "resposta 1"), ("user", "dois")]
    exigir(falas == esperadas, f"A ordem devia ser {esperadas}, e foi {falas}.")
    exigir(
        devolvidas == ["resposta 1", "resposta 2"],
        f"`conversar` devolveu {devolvidas[0]!r}. Devolva, com `return`, só o texto da resposta.",
    )
    if desfazer:
        _desfazer(desfazer)
    return "No segundo pedido, o modelo recebeu a conversa inteira, na ordem."


def _falas(mensagens: Any) -> list[tuple[str, str]]:
    exigir(isinstance(mensagens, list | tuple), "`perguntar` precisa receber uma lista.")
    for mensagem in mensagens:
        exigir(
            isinstance(mensagem, dict) and {"role", "content"} <= mensagem.keys(),
            f'O histórico tem {mensagem!r}. Cada item precisa ser um dicionário, com "role" e '
            '"content".',
        )
    return [(mensagem["role"], mensagem["content"]) for mensagem in mensagens]


def _desfazer(desfazer: Funcao) -> None:
    falas = zip(["user", "assistant"] * 2, ["um", "ok", "dois", "certo"], strict=True)
    conversa = [{"role": papel, "content": texto} for papel, texto in falas]
    for comeco in ([SISTEMA], []):
        historico = [*comeco, *conversa]
        for ficam, pedido in [(2, "dois"), (0, "um"), (0, None)]:
            antes = list(historico)
            devolvido = chamar(desfazer, historico)
            certo = [*comeco, *conversa[:ficam]]
            exigir(historico == certo, f"De {antes}, `desfazer` devia deixar {certo}.")
            exigir(
                devolvido == pedido,
                f"Com {antes}, `desfazer` devolveu {devolvido!r}, e o certo é {pedido!r}.",
            )
