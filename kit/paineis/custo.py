"""O painel da aula 15: quanto cada agente custaria por mês, aos preços que o aluno escolher."""

import ipywidgets as w

from kit.avaliacao.medicao import Medicao
from kit.base.texto import decimal
from kit.paineis.desenho import Html, juntar, nota, tabela
from kit.paineis.painel import Painel, deslizante

COLUNAS = ["Agente", "Acertos", "Tokens lidos", "Escritos", "Por mês", "Por mil acertos"]


class PainelDeCusto(Painel):
    titulo = "Quanto custaria?"

    def __init__(self, *medicoes: Medicao) -> None:
        super().__init__()
        self.medicoes, self.quadro = medicoes, w.HTML()
        self.entrada = deslizante("R$ por milhão, lidos", 5, 0, 100)
        self.saida = deslizante("R$ por milhão, escritos", 20, 0, 400, 5)
        self.pedidos = deslizante("Pedidos por dia", 50, 10, 2000, 10)
        controles = self.entrada, self.saida, self.pedidos
        self.acompanhar(self.redesenhar, *controles)
        self.redesenhar()
        self.compor(*controles, self.quadro)

    def redesenhar(self) -> None:
        self.quadro.value = self.retrato()

    def retrato(self) -> Html:
        conta = (
            f"{self.pedidos.value} pedidos por dia, em 30 dias, a R$ {self.entrada.value} e "
            f"R$ {self.saida.value} por milhão de tokens. Os preços são de faz de conta; os "
            "tokens são a média medida por pedido."
        )
        return juntar(tabela(COLUNAS, map(self._linha, self.medicoes)), nota(conta))

    def _linha(self, medicao: Medicao) -> list[str]:
        pedidos = [conversa for execucao in medicao.execucoes for conversa in execucao.conversas]
        trocas = [troca for pedido in pedidos for troca in pedido.trocas or []]
        lidos = sum(troca.tokens_lidos for troca in trocas) / len(pedidos)
        escritos = sum(troca.tokens_escritos for troca in trocas) / len(pedidos)
        um, placar = (
            (lidos * self.entrada.value + escritos * self.saida.value) / 1e6,
            medicao.placar,
        )
        por_acerto = um * len(pedidos) / placar.acertos if placar.acertos else None
        return [
            medicao.agente,
            f"{placar.acertos} de {placar.total}",
            f"{lidos:.0f}",
            f"{escritos:.0f}",
            f"R$ {decimal(um * self.pedidos.value * 30, 2)}",
            "–" if por_acerto is None else f"R$ {decimal(1000 * por_acerto, 2)}",
        ]
