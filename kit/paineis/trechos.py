"""O painel da aula 12: os três trechos que cada busca traria."""

from collections.abc import Callable

import ipywidgets as w

from kit.erros import FalhaDoServidor
from kit.paineis.desenho import AMARELO, AZUL, Html, cartao, forte, juntar, marca
from kit.paineis.painel import Painel, campo, preenchido

Buscar = Callable[[str], list[tuple[str, str]]]


class PainelDosTrechos(Painel):
    titulo = "O que cada busca acha"

    def __init__(self, pergunta: str, buscas: dict[str, Buscar]) -> None:
        super().__init__()
        self.buscas, self.pergunta, self.quadro = buscas, campo("Pergunta", pergunta), w.HTML()
        self.buscar()
        self.compor(self.com_enter(self.pergunta, self.botao("Buscar", self.buscar)), self.quadro)

    def buscar(self) -> None:
        pergunta = preenchido(self.pergunta)
        self._achados = juntar(*(self._de_uma(nome, pergunta) for nome in self.buscas))
        self.quadro.value = self._achados

    def _de_uma(self, nome: str, pergunta: str) -> Html:
        try:
            achados = self.buscas[nome](pergunta)[:3]
        except FalhaDoServidor as falha:  # a busca por palavras não depende do servidor
            return cartao(f"Busca: {nome}", falha, cor=AMARELO)
        linhas = [marca("p", forte(arquivo), " ", trecho) for arquivo, trecho in achados]
        return cartao(f"Busca: {nome}", *linhas, cor=AZUL)

    def retrato(self) -> Html:
        return juntar(cartao("Pergunta", self.pergunta.value), self._achados)
