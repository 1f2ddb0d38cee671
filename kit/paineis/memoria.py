"""A tabela da memória: editar, esquecer e restaurar fatos."""

from functools import partial

import ipywidgets as w

from kit.agente.memoria.arquivo import Memoria, listar
from kit.base.texto import dobrar
from kit.paineis.desenho import Html, nota, tabela
from kit.paineis.painel import Painel, campo

A_VISTA = 20


class PainelDaMemoria(Painel):
    titulo = "Memória"

    def __init__(self, memoria: Memoria) -> None:
        super().__init__()
        self.memoria, self.filtro, self.linhas = memoria, campo("Procurar"), w.VBox()
        self.edicoes: dict[str, w.Text] = {}  # o campo de cada fato, com o que ainda não foi salvo
        self.oferta = w.VBox()
        self.acompanhar(self.redesenhar, self.filtro)
        self.redesenhar()
        self.compor(w.HBox([self.filtro]), self.linhas, self.oferta)

    def redesenhar(self) -> None:
        fatos, antigos = self._filtrar(self.memoria.fatos()), self._filtrar(self.memoria.antigos())
        self.oferta.children = []
        linhas = [self._atual(fato) for fato in fatos] + [self._antigo(fato) for fato in antigos]
        rodape = f"{len(self.memoria.fatos())} fato(s) na memória; a tabela mostra até {A_VISTA}."
        self.linhas.children = [*linhas, w.HTML(nota(rodape))]

    def retrato(self) -> Html:
        return tabela(["Fatos guardados"], [[fato] for fato in self._filtrar(self.memoria.fatos())])

    def _filtrar(self, fatos: list[str]) -> list[str]:
        return [fato for fato in fatos if dobrar(self.filtro.value) in dobrar(fato)][-A_VISTA:]

    def _atual(self, fato: str) -> w.HBox:
        texto = self.edicoes[fato] = self.edicoes.get(fato) or campo("Fato", fato)

        def salvar() -> None:
            if texto.value != fato:
                self.memoria.atualizar(fato, texto.value)
            del self.edicoes[fato]
            self.redesenhar()

        esquecer = self.botao("Esquecer", partial(self._esquecer, fato))
        return w.HBox([texto, self.botao("Salvar", salvar), esquecer])

    def _antigo(self, fato: str) -> w.HBox:
        def restaurar() -> None:
            self.memoria.destrocar(fato)
            self.redesenhar()

        botoes = [
            self.botao("Restaurar", restaurar),
            self.botao("Esquecer", partial(self._apagar_antigos, [fato])),
        ]
        return w.HBox([campo("Antigo", fato, disabled=True), *botoes])

    def _esquecer(self, fato: str) -> None:
        anteriores = self.memoria.anteriores(fato)
        self.memoria.esquecer(fato)
        self.edicoes.pop(fato, None)
        self.redesenhar()
        if anteriores:
            self.oferta.children = [
                w.HTML(nota(f"Antes, esse fato era {listar(anteriores)}.")),
                self.botao("Esquecer isso também", partial(self._apagar_antigos, anteriores)),
            ]

    def _apagar_antigos(self, antigos: list[str]) -> None:
        for antigo in antigos:
            self.memoria.apagar_antigo(antigo)
        self.redesenhar()
