"""Quanto o corretor concorda com rótulos dados, um a um, por um modelo de linguagem."""

import json

from kit.avaliacao.casos import DADOS, todos
from kit.avaliacao.corretor import corrigir_resposta
from kit.avaliacao.estatistica import Placar
from kit.base.texto import uma_linha


def concordancia() -> tuple[Placar, list[str]]:
    """O placar do corretor, e uma descrição de cada resposta em que ele discorda do rótulo."""
    casos = {caso.id: caso for caso in todos()}
    rotulos = json.loads((DADOS / "rotulos.json").read_bytes())["respostas"]
    discordancias = []
    for rotulo in rotulos:
        caso = casos[rotulo["caso"]]
        defeito = corrigir_resposta(caso, rotulo["resposta"])
        if bool(defeito) == rotulo["certa"]:
            dado = "certa" if rotulo["certa"] else "errada"
            discordancias.append(
                f"{caso.pedido} → {uma_linha(rotulo['resposta'], 160)}\n"
                f"rótulo: {dado}; corretor: {defeito or 'certa'}"
            )
    return Placar(len(rotulos) - len(discordancias), len(rotulos)), discordancias
