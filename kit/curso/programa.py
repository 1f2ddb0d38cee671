"""O terminal dos agentes das aulas 7 a 9, em que as chamadas de `responder` são uma conversa."""

import json
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout, suppress
from typing import TYPE_CHECKING, cast

from kit.agente import terminal
from kit.agente.rastro import Chamada, Resposta
from kit.base.terminal import Argumentos
from kit.base.texto import inofensivo
from kit.modelo.trocas import Troca, observar

if TYPE_CHECKING:
    from kit.agente.agente import Agente

Mostrar = Callable[..., object]
Responder = Callable[..., tuple[str, int]]
OPCOES = {"--json", "--help", "-h"}
LINHA_DE_FERRAMENTA = re.compile(r"\[ferramenta] (\S+) (?=\{)")


class NoTerminal:
    """Faz as vezes de um `kit.Agente` diante do terminal do comando `agente`."""

    def __init__(self, responder: Responder) -> None:
        self._responder = responder

    def aquecer(self) -> None:
        """O agente das aulas não adianta a leitura enquanto o dono digita."""

    def responder(self, pedido: str, mostrar: Mostrar | None = None, **_: object) -> Resposta:
        linhas: list[str] = []
        with redirect_stdout(sys.stderr):  # uma pergunta de aprovação estragaria o JSON
            resposta = acompanhar(self._responder, pedido.strip(), linhas.append)
        for linha in linhas if mostrar else []:
            print(inofensivo(linha))
        resposta.texto = inofensivo(resposta.texto)
        return resposta


def como_programa(responder: Responder) -> int:
    """Como nas primeiras aulas, mas aceita `--json` e, sem pedido, abre uma conversa."""
    argumentos = sys.argv[1:]
    if argumentos and not OPCOES.intersection(argumentos):
        return terminal.como_programa(responder)
    leitor = Argumentos(description="O agente que você construiu nas aulas.")
    leitor.add_argument("pedido", nargs="*", help="sem pedido, abre uma conversa")
    leitor.add_argument("--json", action="store_true", help="responde com um objeto JSON")
    leitor.parse_intermixed_args(argumentos)  # recusa as opções que só o `kit.Agente` tem
    return terminal.no_terminal(cast("Agente", NoTerminal(responder)), argumentos)


def acompanhar(responder: Responder, pedido: str, mostrar: Mostrar | None) -> Resposta:
    """Chama o `responder` de um arquivo, e anota o que ele fez."""
    linhas: list[str] = []

    def anotar(*textos: object) -> None:
        linhas.append(" ".join(map(str, textos)))
        if mostrar:
            mostrar(linhas[-1])

    inicio = time.perf_counter()
    with observar() as trocas:
        devolvido = responder(pedido, anotar)
    texto, rodadas = (devolvido, 1) if isinstance(devolvido, str) else devolvido
    chamadas, fatos = list(_relatadas(linhas)), _fatos_enviados(trocas, pedido)
    segundos = time.perf_counter() - inicio
    return Resposta(texto, rodadas, chamadas, fatos, trocas=trocas, segundos=segundos)


def _relatadas(linhas: list[str]) -> Iterator[Chamada]:
    """Lê de volta cada `[ferramenta] NOME ARGUMENTOS -> RESULTADO`, e pula as outras linhas."""
    for linha in linhas:
        if comeco := LINHA_DE_FERRAMENTA.match(linha):
            with suppress(ValueError):
                argumentos, fim = json.JSONDecoder().raw_decode(linha, comeco.end())
                resultado = linha[fim:].removeprefix(" -> ")
                yield Chamada(comeco[1], argumentos, resultado, resultado.startswith("recusado: "))


def _fatos_enviados(trocas: list[Troca], pedido: str) -> list[str]:
    """Os itens das listas que foram ao modelo ao lado do pedido."""
    mensagens = [m for troca in trocas for m in troca.pedido["messages"] if m["role"] == "user"]
    ao_lado = "\n".join(mensagem.get("content", "").replace(pedido, "") for mensagem in mensagens)
    listas = re.findall(r":((?:\n- .+)+)", ao_lado)
    return list(dict.fromkeys(fato for lista in listas for fato in lista.split("\n- ")[1:]))
