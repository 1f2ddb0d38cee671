"""Aula 3: ler um arquivo seu, e escrever uma ferramenta."""

import contextlib
from collections.abc import Callable
from pathlib import Path

from kit.agente.sandbox.pasta import Pasta
from kit.base.texto import contem
from kit.curso.exercicios import AindaNao, exigir
from kit.erros import Recusa
from kit.modelo.trocas import Json


def e1(casa: Path, responder: Callable[..., tuple[str, int]], pedido: str) -> str:
    meus = [nome for nome in Pasta(casa / "trabalho").listar() if nome != "notas.txt"]
    exigir(meus, "A pasta trabalho/ só tem o notas.txt. Crie nela um arquivo de texto seu.")
    citou = any(contem(pedido, nome) for nome in meus)
    exigir(citou, f"Cite no pedido o nome do arquivo, como {meus[0]}.")
    linhas: list[str] = []
    with contextlib.chdir(casa):
        resposta, _ = responder(pedido, linhas.append)
    relato = "\n".join([*linhas, resposta])
    leu = any(
        "-> recusado:" not in linha and contem(linha, nome) for linha in linhas for nome in meus
    )
    exigir(leu, f"O modelo não leu o arquivo. Tente começar com “Leia {meus[0]} e…”.\n{relato}")
    return relato


def e2(casa: Path, somar: Callable[..., object], descricao: Json | None) -> str:
    for a, b, soma in [("3", "1", 4), (20, 22, 42), ("-2", 7, 5), ("0.5", "0.25", 0.75)]:
        resultado = somar(a=a, b=b)
        exigir(
            isinstance(resultado, str), "Uma ferramenta devolve um texto: use `return str(...)`."
        )
        with contextlib.suppress(ValueError):
            if float(str(resultado)) == soma:
                continue
        raise AindaNao(f"somar({a!r}, {b!r}) devolveu {resultado!r}, e devia dar {soma}.")
    try:
        somar(a="três", b="1")
    except Recusa:
        funcao = (descricao or {}).get("function", {})
        exigir(funcao.get("name") == "somar", "Falta a `descricao_de_somar`. Use `descrever`.")
        exigir(
            set(funcao["parameters"]["properties"]) == {"a", "b"}, "Descreva os argumentos a e b."
        )
        return "A ferramenta soma de verdade, recusa o que não é número e está descrita."
    except ValueError:
        pass
    raise AindaNao("somar('três', '1') devia levantar uma `Recusa`, com o motivo.")
