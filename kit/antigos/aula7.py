"""O que o agente.py da aula 7 oferecia quando era feito sobre o `kit.Agente`.

A variável `agente` continua a ser um `kit.Agente`. Já o `responder`, o `--json` e a conversa usam
o código do próprio arquivo, para que uma mudança do aluno valha nos três.
"""

import sys
import time
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout
from typing import cast

from kit.agente import terminal
from kit.agente.agente import Agente
from kit.agente.rastro import Resposta
from kit.agente.sandbox.aprovacao import perguntar
from kit.antigos.resposta_em_par import RespostaEmPar, chamadas_relatadas, em_par, fatos_enviados
from kit.base.terminal import Argumentos
from kit.base.texto import inofensivo
from kit.modelo.trocas import observar

Mostrar = Callable[..., object]
Responder = Callable[..., tuple[str, int]]
OPCOES = {"--json", "--help", "-h"}


class DoArquivo:
    """O `responder` do arquivo, aceitando tudo o que o do `kit.Agente` aceitava."""

    def __init__(self, responder: Responder, agente: Agente) -> None:
        self._responder = responder
        self._agente = agente

    def responder(
        self,
        pedido: str,
        mostrar: Mostrar | None = print,
        *,
        ao_escrever: Callable[[str], None] | None = None,
        imagens: Iterable[bytes] = (),
    ) -> RespostaEmPar:
        if imagens := list(imagens):  # o código da aula só lê texto
            return em_par(
                self._agente.responder(pedido, mostrar, ao_escrever=ao_escrever, imagens=imagens)
            )
        resposta = _acompanhar(self._responder, pedido, mostrar)
        if ao_escrever:  # o texto chega num pedaço só
            ao_escrever(resposta.texto)
        return em_par(resposta)


class NoTerminal:
    """Faz as vezes de um `kit.Agente` diante do terminal do comando `agente`."""

    def __init__(self, responder: Responder) -> None:
        self._responder = responder

    def responder(self, pedido: str, mostrar: Mostrar | None = None, **_: object) -> Resposta:
        with redirect_stdout(sys.stderr):  # uma pergunta de aprovação estragaria o JSON
            resposta = _acompanhar(self._responder, pedido.strip(), None)
        if mostrar:
            for chamada in resposta.ferramentas:
                mostrar(str(chamada))
        resposta.texto = inofensivo(resposta.texto)
        return resposta


def com_os_nomes_antigos(responder: Responder) -> tuple[Agente, Callable[..., RespostaEmPar]]:
    """O `agente` e o `responder` do arquivo.

    Quem mede um arquivo dá as ferramentas do caso ao dono do método `responder`, se ele as aceita.
    Como este método não é do `agente`, elas não vão parar num agente que não está sendo medido.
    """
    agente = Agente(".", aprovar=perguntar)
    return agente, DoArquivo(responder, agente).responder


def como_programa(responder: Responder) -> int:
    """Como nas outras aulas, mas aceita `--json` e, sem pedido, abre uma conversa."""
    argumentos = sys.argv[1:]
    if argumentos and not OPCOES.intersection(argumentos):
        return terminal.como_programa(responder)
    leitor = Argumentos(description="O agente da aula 7.")
    leitor.add_argument("pedido", nargs="*", help="sem pedido, abre uma conversa")
    leitor.add_argument("--json", action="store_true", help="responde com um objeto JSON")
    leitor.parse_intermixed_args(argumentos)  # recusa as opções que só o `kit.Agente` tem
    return terminal.no_terminal(cast(Agente, NoTerminal(responder)), argumentos)


def _acompanhar(responder: Responder, pedido: str, mostrar: Mostrar | None) -> Resposta:
    """Chama o `responder` do arquivo, e anota o que ele fez."""
    linhas: list[str] = []

    def anotar(*textos: object, **opcoes: object) -> None:
        linhas.append(" ".join(map(str, textos)))
        if mostrar:
            mostrar(*textos, **opcoes)

    inicio = time.perf_counter()
    with observar() as trocas:
        devolvido = responder(pedido, anotar)
    texto, rodadas = (devolvido, 1) if isinstance(devolvido, str) else devolvido
    resposta = Resposta(texto=texto, rodadas=rodadas, trocas=trocas)
    resposta.segundos = time.perf_counter() - inicio
    resposta.ferramentas = list(chamadas_relatadas(linhas))
    resposta.fatos = fatos_enviados(trocas, pedido)
    return resposta
