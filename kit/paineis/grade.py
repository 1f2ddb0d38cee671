"""A grade de casos: clique em um para ver exatamente o que foi enviado e respondido."""

from functools import partial

import ipywidgets as w

from kit.avaliacao.medicao import NOMES_DOS_TIPOS, Medicao
from kit.avaliacao.registro import Execucao
from kit.paineis.desenho import CINZA, VERDE, VERMELHO, Html, cartao, juntar, marca, nota, tabela
from kit.paineis.painel import Painel, fileira
from kit.paineis.rastro import desenhar_rodada

SINAIS = {True: "✓", False: "✗", None: "?"}
CORES = {True: VERDE, False: VERMELHO, None: CINZA}


class PainelDeCasos(Painel):
    titulo = "Os casos, um por um (✓ certo, ✗ errado, ? desconhecido)"

    def __init__(self, medicao: Medicao) -> None:
        super().__init__()
        self.medicao, self.quadro = medicao, w.HTML(nota("Clique num caso."))
        self.grupos = {
            NOMES_DOS_TIPOS[tipo]: [e for e in medicao.execucoes if e.caso.tipo == tipo]
            for tipo in medicao.por_tipo
        }
        linhas = [
            fileira(w.Label(nome, layout={"width": "140px"}), *map(self._celula, grupo))
            for nome, grupo in self.grupos.items()
        ]
        self.compor(w.HTML(nota(medicao)), *linhas, self.quadro)

    def abrir(self, execucao: Execucao) -> None:
        caso, final = execucao.caso, execucao.final
        v = self.medicao.vereditos[caso.id]
        sinais = [SINAIS[etapa] for etapa in (v.guardado, v.entregue, v.certo)]
        etapas = "guardado {} · entregue {} · usado {}".format(*sinais)
        trocas = final.trocas or []
        self.quadro.value = juntar(
            cartao(
                f"{SINAIS[v.certo]} {caso.id}: {caso.pedido}",
                *(nota(f"Antes: {c.pedido} → {c.resposta}") for c in execucao.conversas[:-1]),
                f"Resposta: {final.resposta}",
                nota(f"Causa: {v.causa} ({v.defeito})") if v.causa else "",
                nota(etapas) if v.guardado is not None else "",
                *map(nota, final.linhas),
                cor=CORES[v.certo],
            ),
            *(desenhar_rodada(trocas, n) for n in range(len(trocas))),
        )

    def retrato(self) -> Html:
        def sinal(execucao: Execucao) -> Html:
            certo = self._certo(execucao)
            return marca(
                "span",
                SINAIS[certo],
                estilo=f"background-color:rgba({CORES[certo]},0.3);padding:2px 5px",
            )

        linhas = [(nome, juntar(*map(sinal, grupo))) for nome, grupo in self.grupos.items()]
        return juntar(nota(self.medicao), tabela(["Tipo", "Casos"], linhas))

    def _certo(self, execucao: Execucao) -> bool | None:
        return self.medicao.vereditos[execucao.caso.id].certo

    def _celula(self, execucao: Execucao) -> w.Button:
        certo = self._certo(execucao)
        botao = self.botao(SINAIS[certo], partial(self.abrir, execucao))
        botao.tooltip = execucao.caso.pedido
        botao.layout = {"width": "28px", "padding": "0"}
        botao.style.button_color = f"rgba({CORES[certo]},0.35)"
        return botao
