"""O painel da escada: o agente de verdade responde, só com as peças que estiverem ligadas."""

import shutil
import tempfile
from pathlib import Path

import ipywidgets as w

from kit.agente.contexto.montagem import custo
from kit.avaliacao.degraus import DEGRAUS, NaEscada
from kit.paineis import desenho
from kit.paineis.desenho import AZUL, VERDE, VERMELHO, Html, cartao, juntar, nota
from kit.paineis.painel import Painel, campo, fileira, opcao, procedencia


class PainelDaEscada(Painel):
    """Cada pedido parte da casa como ela estava ao abrir o painel, e o que ele muda não fica."""

    titulo = "A escada: ligue as peças e veja o que o modelo lê e escreve"

    def __init__(self, pedido: str) -> None:
        super().__init__()
        self._temporaria = tempfile.TemporaryDirectory()
        self.casa, self.pedido = Path(self._temporaria.name, "casa"), campo("Pedido", pedido)
        shutil.copytree(Path.cwd(), self.casa, symlinks=True, ignore=shutil.ignore_patterns(".*"))
        self.custos, self.resposta = w.HTML(), w.HTML()
        self.degraus = {degrau: opcao(nome, degrau == "laco") for degrau, nome in DEGRAUS.items()}
        self.degraus["laco"].disabled = True  # sem o laço não há agente
        self.acompanhar(self.redesenhar, *self.degraus.values())
        self.redesenhar()
        enviar = self.botao("Enviar ao agente", self.enviar, demora=True)
        entrada = w.HBox([self.pedido, enviar])
        self.compor(fileira(*self.degraus.values()), self.custos, entrada, self.resposta)

    @property
    def ligados(self) -> list[str]:
        return [degrau for degrau, caixa in self.degraus.items() if caixa.value]

    def redesenhar(self) -> None:
        fixas = NaEscada(self.casa, self.ligados).partes_fixas()
        self.resposta.value = ""
        self.custos.value = juntar(
            desenho.barra(desenho.fatias_por_tipo(fixas), max(custo(fixas), 1)),
            nota(f"O começo de todo pedido tem cerca de {custo(fixas)} tokens."),
        )

    def enviar(self) -> None:
        with tempfile.TemporaryDirectory() as pasta:
            copia = Path(pasta, "casa")
            shutil.copytree(self.casa, copia, symlinks=True)
            resposta = NaEscada(copia, self.ligados).responder(self.pedido.value)
        idas = [
            cartao(
                f"Ida {n} ao modelo",
                nota(f"A última mensagem: {troca.pedido['messages'][-1]['content']}"),
                troca.texto,
                cor=AZUL,
            )
            for n, troca in enumerate(resposta.trocas, start=1)
        ]
        notas = map(nota, [*resposta.ferramentas, *resposta.avisos, procedencia(resposta.trocas)])
        cor = VERMELHO if resposta.falhou else VERDE
        self.resposta.value = juntar(*idas, cartao("Agente", resposta.texto, *notas, cor=cor))

    def ensaiar(self) -> None:
        for degrau in self.degraus.values():
            degrau.value = True
            self.enviar()

    def retrato(self) -> Html:
        pecas = nota(f"Peças: {'; '.join(DEGRAUS.values())}.")
        return juntar(cartao("Pedido", self.pedido.value, pecas), Html(self.custos.value))
