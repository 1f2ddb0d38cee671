"""O painel dos ajustes: edita o ajustes.json de uma casa, e testa antes de salvar."""

import re
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any, get_args

import ipywidgets as w
from pydantic import ValidationError

from kit.agente.agente import Agente
from kit.agente.ajustes import LIMITES, Ajustes
from kit.agente.casa import mobiliar
from kit.agente.contexto.orcamento import Orcamento
from kit.base.validacao import explicar
from kit.erros import ErroDoKit, FalhaDoServidor
from kit.modelo import diagnostico
from kit.modelo.cliente import Modelo
from kit.paineis.desenho import VERDE, Html, cartao, nota, tabela
from kit.paineis.painel import Painel, fileira, opcao, procedencia

ROTULOS = {
    "limite": "Limite de contexto",
    "reserva": "Reserva para a resposta",
    "passos": "Passos por mensagem",
    "recados": "Recados",
    "emails": "E-mails recentes",
    "dias_de_agenda": "Dias de agenda",
    "dias_de_lembretes": "Dias de lembretes",
    "esquemas": "Esquemas das ferramentas",
    "raciocinio": "Raciocínio",
    "compactar": "Compactar a conversa",
    "resumir_resultados": "Resumir resultados antigos",
    "ferramentas_nativas": "Chamada nativa de ferramentas",
    "somente_texto": "Somente texto",
    "exigir_ferramenta": "Exigir a ferramenta de quem diz que agiu",
    "guardar_sem_pedir": "Guardar fatos sem que eu peça",
}
PEDIDO_DE_TESTE = "Leia notas.txt e diga a que horas é a reunião."


class PainelDeAjustes(Painel):
    titulo = "Ajustes do seu agente"

    def __init__(self, casa: Path) -> None:
        super().__init__()
        self.casa, self.quadro = casa, w.HTML()
        self.salvos = salvos = Ajustes.abrir(casa)  # o painel não mostra os da parte 2
        self.controles = {chave: _controle(chave, getattr(salvos, chave)) for chave in ROTULOS}
        botoes = fileira(
            self.botao("Salvar", self.salvar),
            self.botao("Verificar a conexão", self.verificar),
            self.botao("Conversa de teste", self.testar, demora=True),
        )
        self.acompanhar(self._limpar, *self.controles.values())
        self.compor(fileira(*self.controles.values()), botoes, self.quadro)

    @property
    def ajustes(self) -> Ajustes:
        """Os valores da tela. Um erro cita o rótulo do campo, e não a chave do arquivo."""
        try:
            na_tela = {chave: campo.value for chave, campo in self.controles.items()}
            ajustes = Ajustes(**self.salvos.model_dump() | na_tela)
            Orcamento.de(ajustes, None)  # recusa um limite em que nada caberia
        except ErroDoKit as erro:
            motivo = (
                explicar(erro.__cause__) if isinstance(erro.__cause__, ValidationError) else erro
            )
            raise ErroDoKit(
                re.sub(r"`(\w+)`", lambda c: f"“{ROTULOS[c[1]]}”", str(motivo))
            ) from None
        return ajustes

    def _limpar(self) -> None:
        self.quadro.value = ""

    def salvar(self) -> None:
        self._limpar()
        limite = self.ajustes.limite
        with suppress(FalhaDoServidor):  # dá para salvar com o Ollama desligado
            if isinstance(limite, int) and limite > (maximo := Modelo().limite_detectado or limite):
                raise ErroDoKit(
                    f"“{ROTULOS['limite']}” passa dos {maximo} tokens que este modelo aguenta. "
                    "Diminua-o, ou escolha maximo."
                )
        self.ajustes.salvar(self.casa)
        self.quadro.value = cartao("Salvo em ajustes.json", self._custo(), cor=VERDE)

    def verificar(self) -> None:
        self._limpar()
        linhas = [*diagnostico.conferir(), *diagnostico.ressalvas()]
        linhas += [f"Limite detectado: {Modelo().limite_detectado}.", self._custo()]
        self.quadro.value = cartao("Conexão", "\n".join(linhas), cor=VERDE)

    def _custo(self) -> str:
        with suppress(FalhaDoServidor):
            modelo = Modelo()
            limite = Orcamento.de(self.ajustes, modelo.limite_detectado).limite
            return diagnostico.custo_do_limite(modelo, limite)
        return ""

    def testar(self) -> None:
        self._limpar()
        with tempfile.TemporaryDirectory() as casa:
            resposta = Agente(mobiliar(Path(casa)), ajustes=self.ajustes).responder(PEDIDO_DE_TESTE)
        rastro = [*resposta.ferramentas, *resposta.avisos, procedencia(resposta.trocas)]
        self.quadro.value = cartao(PEDIDO_DE_TESTE, resposta.texto, *map(nota, rastro))

    def ensaiar(self) -> None:
        self.verificar()
        self.testar()

    def retrato(self) -> Html:
        escrito = {True: "sim", False: "não"}
        valores = {ROTULOS[chave]: controle.value for chave, controle in self.controles.items()}
        return tabela(
            ["Ajuste", "Valor"],
            [(r, escrito[v] if isinstance(v, bool) else v) for r, v in valores.items()],
        )


def _controle(chave: str, valor: Any) -> w.Widget:
    largura = {"width": "330px"}
    if isinstance(valor, bool):
        caixa = opcao(ROTULOS[chave], valor)
        caixa.layout = largura
        return caixa
    comum = {
        "description": ROTULOS[chave],
        "style": {"description_width": "180px"},
        "layout": largura,
    }
    if chave == "limite":
        return w.Combobox(str(valor), options=LIMITES, **comum)
    if isinstance(valor, int):
        return w.IntText(valor, **comum)
    return w.Dropdown(
        value=valor, options=get_args(Ajustes.model_fields[chave].annotation), **comum
    )
