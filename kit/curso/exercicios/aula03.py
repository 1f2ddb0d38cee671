"""Aula 3: escrever o laço, e duas ferramentas."""

import contextlib
import re
from pathlib import Path
from typing import Any

from ollama import Message

from kit.agente.sandbox.pasta import Pasta
from kit.base.texto import contem
from kit.curso.exercicios import AindaNao, Funcao, chamada, chamar, exigir, nos_exemplos, recusa
from kit.modelo.trocas import Json

PEDIDO = {"role": "user", "content": "Dobre estas palavras."}
DESCRICOES = [{"type": "function", "function": {"name": "dobrar"}}]
SOMAS = [(("3", "1"), "4"), ((20, 22), "42"), (("-2", 7), "5"), (("0.5", "0.25"), "0.75")]
PRAZOS = [
    (("01/03/2027", "08/03/2027"), "7"),
    (("28/02/2028", "01/03/2028"), "2"),
    (("31/12/2026", "02/02/2027"), "33"),
]


def e1(casa: Path, responder: Any = None, pedido: str = "", rodar: Funcao | None = None) -> str:
    if rodar is None:
        return _ler_um_arquivo(casa, responder, pedido)
    devolvido, _, _ = _ensaiar(rodar, _texto("Olá."))
    exigir(
        devolvido == ("Olá.", 1),
        f"O modelo respondeu “Olá.” na primeira rodada. O laço devolveu {devolvido!r}, "
        "e o certo é ('Olá.', 1).",
    )
    devolvido, lidas, linhas = _ensaiar(rodar, _pede("bom", "tico"), _texto("Pronto."))
    exigir(len(lidas) == 2, "Depois das ferramentas, o laço precisa consultar o modelo de novo.")
    papeis, resultados = [m["role"] for m in lidas[1]], [m.get("content") for m in lidas[1][2:]]
    exigir(
        papeis == ["user", "assistant", "tool", "tool"],
        f"O modelo pediu duas ferramentas de uma vez. Na rodada seguinte, ele recebeu os papéis "
        f"{papeis}; devia receber o pedido, a mensagem dele e um `tool` para cada chamada.",
    )
    exigir(resultados == ["bombom", "ticotico"], f"Nas mensagens `tool`, foi {resultados}.")
    nome = lidas[1][2].get("tool_name")
    exigir(nome == "dobrar", f"O modelo chamou 'dobrar', e o `tool_name` veio {nome!r}.")
    exigir(
        len(linhas) == 2 and "bombom" in linhas[0],
        "Passe a `mostrar` a linha que `relatar` escreve, uma vez por chamada.",
    )
    exigir(devolvido == ("Pronto.", 2), f"Veio {devolvido!r}, e o certo é ('Pronto.', 2).")
    _, lidas, _ = _ensaiar(rodar, _pede("bom", ferramenta="voar"), _texto("Não deu."))
    exigir(
        str(lidas[-1][-1].get("content")).startswith("recusado:"),
        "Uma ferramenta que não existe precisa virar um `recusado:`. Use `executar`.",
    )
    devolvido, _, _ = _ensaiar(rodar, _texto(""))
    exigir("Falhei" in str(devolvido), "Uma resposta vazia passou. Use `texto_final`.")
    devolvido, lidas, _ = _ensaiar(rodar, *[_pede("bom")] * 6)
    exigir(len(lidas) == 5, f"Com um modelo que não para, houve {len(lidas)} rodadas, e não 5.")
    exigir(
        isinstance(devolvido, tuple) and devolvido[1:] == (5,) and devolvido[0],
        "Quando as rodadas acabam, devolva um aviso e o número 5.",
    )
    return "O seu laço responde, executa, devolve os resultados, aguenta uma recusa e sabe parar."


def _texto(texto: str) -> Message:
    return Message(role="assistant", content=texto)


def _pede(*palavras: str, ferramenta: str = "dobrar") -> Message:
    pedidas = [{"function": {"name": ferramenta, "arguments": {"palavra": p}}} for p in palavras]
    return Message.model_validate({"role": "assistant", "tool_calls": pedidas})


def _ensaiar(rodar: Funcao, *falas: Message) -> tuple[Any, list[list[Any]], list[str]]:
    """O que o laço devolve, o que um modelo de mentira lê em cada rodada e o que é mostrado."""
    lidas: list[list[Any]] = []
    linhas: list[str] = []

    def consultar(mensagens: list[Any], descricoes: list[Json]) -> Message:
        exigir(len(lidas) < len(falas), "O laço consultou o modelo mais vezes do que devia.")
        exigir(descricoes == DESCRICOES, "Passe as `descricoes` a `consultar`, em toda rodada.")
        exigir(
            all(isinstance(m, dict | Message) and m.get("role") for m in mensagens),
            'Cada item de `mensagens` precisa ser uma mensagem, com "role" e "content".',
        )
        lidas.append(list(mensagens))
        return falas[len(lidas) - 1]

    funcoes = {"dobrar": lambda palavra: 2 * palavra}

    def o_seu_laco() -> Any:
        return rodar([PEDIDO], funcoes, DESCRICOES, linhas.append, consultar)

    devolvido = chamar(o_seu_laco)
    return tuple(devolvido) if isinstance(devolvido, list) else devolvido, lidas, linhas


def _ler_um_arquivo(casa: Path, responder: Funcao, pedido: str) -> str:
    """O E1 dos cadernos que trazem o laço pronto."""
    meus = [nome for nome in Pasta(casa / "trabalho").listar() if nome != "notas.txt"]
    exigir(meus, "A pasta trabalho/ só tem o notas.txt. Crie nela um arquivo de texto seu.")
    citou = any(contem(pedido, nome) for nome in meus)
    exigir(citou, f"Cite no pedido o nome do arquivo, como {meus[0]}.")
    linhas: list[str] = []
    with contextlib.chdir(casa):
        resposta, _ = chamar(responder, pedido, linhas.append)
    relato = "\n".join([*linhas, resposta])
    leu = any(
        "-> recusado:" not in linha and contem(linha, nome) for linha in linhas for nome in meus
    )
    exigir(leu, f"O modelo não leu o arquivo. Tente começar com “Leia {meus[0]} e…”.\n{relato}")
    return relato


def e2(casa: Path, somar: Funcao, descricao: Any, dias_entre: Funcao | None = None) -> str:
    _ferramenta(somar, SOMAS, [("três", "1"), ("1", "dois")])
    funcao = descricao.get("function", {}) if isinstance(descricao, dict) else {}
    exigir(funcao.get("name") == "somar", 'Falta a descrição. Use `descrever("somar", …)`.')
    argumentos = funcao.get("parameters", {}).get("properties", {})
    exigir(set(argumentos) == {"a", "b"}, "Descreva os argumentos a e b.")
    if dias_entre:
        ruins = [("ontem", "08/03/2027"), ("01/02/2027", "30/02/2027")]
        _ferramenta(dias_entre, PRAZOS, [*ruins, ("08/03/2027", "01/03/2027")])
    return "As contas estão certas, e um argumento ruim vira uma recusa."


def _ferramenta(funcao: Funcao, bons: list[Any], ruins: list[tuple[str, str]]) -> None:
    for argumentos, certo in bons:
        try:
            recusou = recusa(funcao, *argumentos)
            exigir(not recusou, f"{chamada(funcao, *argumentos)} foi recusada sem motivo.")
        except AindaNao as erro:
            decimais = " Um número pode ter casas decimais: use `float`." * ("0.5" in argumentos)
            raise AindaNao(f"{erro}{decimais}") from None
        e_texto = isinstance(chamar(funcao, *argumentos), str)
        exigir(e_texto, "Uma ferramenta devolve um texto: use `return str(...)`.")
        nos_exemplos(funcao, [(argumentos, certo)], _ultimo_numero)
    for argumentos in ruins:
        falta = f"{chamada(funcao, *argumentos)} devia levantar uma `Recusa`, com o motivo."
        with contextlib.suppress(AindaNao):
            if recusa(funcao, *argumentos):
                continue
        raise AindaNao(falta)


def _ultimo_numero(texto: str) -> list[float]:
    """Tanto faz "0.75", "0,75" ou "a soma é 0,75"."""
    return [float(n.replace(",", ".")) for n in re.findall(r"-?\d+(?:[.,]\d+)?", texto)[-1:]]
