"""O painel de conversa do projeto final.

Uma célula em execução não recebe cliques. Por isso o agente responde numa outra linha de
execução (thread), que pode parar e esperar pelo botão de aprovação.
"""

import queue
import threading

import ipywidgets as w

from kit.agente.agente import Agente
from kit.agente.memoria.arquivo import listar
from kit.agente.rastro import Resposta
from kit.agente.sandbox.aprovacao import aprovando_com
from kit.paineis.contexto import barra_do_orcamento
from kit.paineis.desenho import AMARELO, AZUL, VERDE, VERMELHO, Html, cartao, juntar, nota
from kit.paineis.memoria import PainelDaMemoria
from kit.paineis.painel import Painel, campo, fileira, procedencia


class Parado(BaseException):
    """O dono clicou em Parar. Como o Ctrl-C, isto atravessa qualquer ferramenta."""


class PainelDeConversa(Painel):
    titulo = "Converse com o seu agente"

    def __init__(self, agente: Agente, sugestao: str = "") -> None:
        super().__init__()
        self.agente, self.tarefa = agente, threading.Thread()
        self._parar, self._falas = threading.Event(), Html()
        self._decisoes: queue.Queue[bool] = queue.Queue()
        self.historico, self.rascunho, self.pergunta = w.HTML(), w.HTML(), w.HTML()
        self.pedido = campo("Você", sugestao)
        self.pedido.on_msg(self._ao_teclar)
        decidir = fileira(
            self.botao("Aprovar", lambda: self._decisoes.put(True)),
            self.botao("Recusar", lambda: self._decisoes.put(False)),
        )
        self.aprovacao = w.VBox([self.pergunta, decidir], layout={"display": "none"})
        self.orcamento = w.HTML(barra_do_orcamento(agente.partes_fixas(), agente.orcamento))
        self.memoria = PainelDaMemoria(agente.memoria)
        enviar = self.botao("Enviar", self.enviar)
        enviar.button_style = "primary"
        entrada = w.HBox([self.pedido, enviar, self.botao("Parar", self.parar)])
        # De baixo para cima, a rolagem acompanha sozinha a última fala.
        falas = w.VBox(
            [self.rascunho, self.historico],
            layout={"max_height": "420px", "flex_flow": "column-reverse"},
        )
        self.rascunho.layout.flex = self.historico.layout.flex = "none"
        self.compor(falas, self.aprovacao, entrada, self.orcamento)
        self.caixa.children += (self.memoria.caixa,)

    def enviar(self) -> None:
        if self.tarefa.is_alive() or not (pedido := self.pedido.value.strip()):
            return
        self._parar.clear()
        self.pedido.value = ""
        self._dizer(cartao("Você", pedido, cor=AZUL))
        self.tarefa = threading.Thread(
            target=self.protegido(lambda: self._responder(pedido)), daemon=True
        )
        self.tarefa.start()

    def parar(self) -> None:
        self._parar.set()
        self._decisoes.put(False)

    def ensaiar(self) -> None:
        if self.pedido.value:
            self._responder(self.pedido.value)

    def retrato(self) -> Html:
        return juntar(
            cartao("Você", self.pedido.value, cor=AZUL),
            Html(self.orcamento.value),
            self.memoria.retrato(),
        )

    def _ao_teclar(self, _campo: object, mensagem: dict[str, str], _anexos: object) -> None:
        if mensagem.get("event") == "submit":  # é o Enter
            self.enviar()

    def _responder(self, pedido: str) -> None:
        escrito: list[str] = []

        def ao_escrever(pedaco: str) -> None:
            if self._parar.is_set():
                raise Parado
            escrito.append(pedaco)
            self.rascunho.value = cartao("Agente, escrevendo…", "".join(escrito))

        def mostrar(linha: str) -> None:
            self._dizer(nota(linha))
            ao_escrever("")

        self.rascunho.value = cartao(
            "Agente, lendo…", nota("Num servidor compartilhado, pode haver fila.")
        )
        try:
            with aprovando_com(self._aprovar):
                resposta = self.agente.responder(pedido, mostrar, ao_escrever=ao_escrever)
            self._concluir(resposta)
        except Parado:
            self._dizer(
                cartao(
                    "Interrompido", "O que as ferramentas já fizeram continua feito.", cor=AMARELO
                )
            )
        except Exception:
            self.pedido.value = self.pedido.value or pedido  # para o dono não ter de redigitar
            raise
        finally:
            self.rascunho.value = ""
            self.memoria.redesenhar()

    def _concluir(self, resposta: Resposta) -> None:
        apoio = [f"Fatos que o modelo viu: {listar(resposta.fatos)}"] if resposta.fatos else []
        notas = map(nota, [*apoio, *resposta.avisos, procedencia(resposta.trocas)])
        self._dizer(
            cartao("Agente", resposta.texto, *notas, cor=VERMELHO if resposta.falhou else VERDE)
        )
        if resposta.partes:
            self.orcamento.value = barra_do_orcamento(resposta.partes, self.agente.orcamento)

    def _aprovar(self, pergunta: str) -> bool:
        self._decisoes = queue.Queue()  # um clique antigo não aprova uma pergunta nova
        if self._parar.is_set():
            return False
        self.pergunta.value = cartao("O agente pede a sua aprovação", pergunta, cor=AMARELO)
        self.aprovacao.layout.display = "flex"
        try:
            return self._decisoes.get()
        finally:
            self.aprovacao.layout.display = "none"

    def _dizer(self, fala: Html) -> None:
        self.historico.value = self._falas = juntar(self._falas, fala)
