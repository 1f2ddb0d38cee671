"""O único caminho até o Ollama.

O cliente oficial e o nosso usam este transporte do httpx. É aqui que as falhas viram
mensagens em português, que as trocas são observadas e que o modo gravado responde.
"""

import json
import logging
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager

import httpx

from kit.base import opcionais
from kit.erros import FalhaDoServidor
from kit.modelo import ambiente, espera, falhas, gravacoes
from kit.modelo.provedor import escolha
from kit.modelo.provedor.traducao import de_openai
from kit.modelo.trocas import Json, Troca, anunciar, juntar

ROTAS_RAPIDAS = ("version", "tags", "show", "ps")
ROTAS_DE_INSTALACAO = ("pull", "create", "blobs")
ESPERA_DAS_RAPIDAS = 20.0
ROTA_DA_OPENAI = "/v1/chat/completions"


class Transporte(httpx.BaseTransport):
    """Leva cada pedido ao servidor, ou às gravações, e confere o que volta."""

    def __init__(self) -> None:
        self._rede: httpx.HTTPTransport | None = None

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        if request.url.path.endswith(ROTA_DA_OPENAI):
            return self._como_a_openai(request)
        rota = request.url.path.rpartition("/api/")[2].split("/")[0]
        corpo: Json = {} if rota == "blobs" else json.loads(request.read() or b"{}")
        gravada = ambiente.modo() == "gravado"
        caminho = self._com_o_provedor if escolha.em_uso() else self._buscar
        pedacos = caminho(request, rota, corpo)
        if rota == "chat" and not corpo.get("_debug_render_only"):
            pedacos = _observados(pedacos, corpo, gravada)
        return httpx.Response(200, content=(json.dumps(p).encode() + b"\n" for p in pedacos))

    def close(self) -> None:
        if self._rede:
            self._rede.close()

    def _buscar(self, request: httpx.Request, rota: str, corpo: Json) -> Iterator[Json]:
        if ambiente.modo() == "vivo":
            return self._ao_vivo(request, rota, corpo)
        return gravacoes.reproduzir(rota, corpo, lambda c: self._ao_vivo(_com(request, c), rota, c))

    def _com_o_provedor(self, request: httpx.Request, rota: str, corpo: Json) -> Iterator[Json]:
        """Só a conversa vai ao provedor. Os vetores continuam vindo do Ollama, se há um."""
        if rota == "chat":
            opcionais.exigir("openai")
            from kit.modelo.provedor.conversa import conversar

            yield conversar(corpo)
        elif rota == "show":  # o protocolo não tem como perguntar isto
            yield {"capabilities": ["completion", "tools"], "model_info": {}}
        else:
            try:
                yield from self._ao_vivo(request, rota, corpo)
            except falhas.ServidorDesligado as falha:
                raise falhas.ModeloAusente(str(falha)) from None

    def _como_a_openai(self, request: httpx.Request) -> httpx.Response:
        """A rota /v1 do próprio Ollama, que a aula 15 usa. É gravada como as outras."""
        corpo = json.loads(request.read())
        (resposta,) = self._buscar(request, "v1", corpo)
        anunciar(Troca(corpo, de_openai(resposta), ambiente.modo() == "gravado"))
        return httpx.Response(200, json=resposta)

    def _ao_vivo(self, request: httpx.Request, rota: str, corpo: Json) -> Iterator[Json]:
        """Os objetos JSON que o servidor manda: um só, ou um por linha."""
        # Carregar os certificados leva tempo, e só um endereço https precisa deles.
        self._rede = self._rede or httpx.HTTPTransport(verify=request.url.scheme == "https")
        request.extensions["timeout"] = httpx.Timeout(_paciencia(rota), connect=5).as_dict()
        modelo, inicio = str(corpo.get("model", "")), time.perf_counter_ns()
        # O aviso some com o primeiro pedaço, para não cortar um texto que chega aos poucos.
        with _traduzindo(), espera.aguardando(rota in ("chat", "v1")):
            resposta = self._rede.handle_request(request)
        with _traduzindo(), closing(resposta):
            if resposta.status_code >= 300:
                raise falhas.de_status(resposta.status_code, resposta.read(), modelo)
            if rota == "blobs":
                return
            aos_poucos = rota in ("chat", "generate", "pull", "create") and corpo.get("stream", 1)
            for linha in filter(None, resposta.iter_lines()) if aos_poucos else [resposta.read()]:
                tempo = {"total_duration": time.perf_counter_ns() - inicio} if rota == "v1" else {}
                yield _conferido(linha, rota, modelo) | tempo


def _com(request: httpx.Request, corpo: Json) -> httpx.Request:
    """O mesmo pedido HTTP, com outro corpo."""
    return httpx.Request(request.method, request.url, json=corpo or None)


def _paciencia(rota: str) -> float | None:
    if rota in ROTAS_DE_INSTALACAO:
        return None
    return (
        min(ambiente.espera(), ESPERA_DAS_RAPIDAS) if rota in ROTAS_RAPIDAS else ambiente.espera()
    )


@contextmanager
def _traduzindo() -> Iterator[None]:
    try:
        yield
    except httpx.TransportError as erro:
        raise falhas.de_rede(erro) from None
    except httpx.DecodingError:
        raise falhas.estranha() from None


def _conferido(linha: str | bytes, rota: str, modelo: str) -> Json:
    """A linha como objeto, se ela tem a forma que o Ollama usa."""
    try:
        pedaco = json.loads(linha)
    except (ValueError, RecursionError):
        raise falhas.estranha() from None
    if not isinstance(pedaco, dict):
        raise falhas.estranha()
    if "error" in pedaco:
        raise falhas.de_status(500, json.dumps(pedaco).encode(), modelo)
    if rota == "chat" and not _tem_mensagem(pedaco):
        raise falhas.estranha()
    return pedaco


def _tem_mensagem(pedaco: Json) -> bool:
    try:
        mensagem = pedaco["message"]
        return isinstance(mensagem.get("content") or "", str) and all(
            isinstance(chamada["function"]["name"], str)
            and isinstance(chamada["function"]["arguments"], dict)
            for chamada in mensagem.get("tool_calls") or []
        )
    except (KeyError, TypeError, AttributeError):
        return False


def _observados(pedacos: Iterator[Json], corpo: Json, gravada: bool) -> Iterator[Json]:
    """Repassa os pedaços e, no fim, anuncia a troca inteira."""
    vistos = []
    try:
        for pedaco in pedacos:
            vistos.append(pedaco)
            yield pedaco
        if not vistos or not vistos[-1].get("done"):
            raise falhas.incompleta()
    except FalhaDoServidor as falha:
        logging.getLogger("kit.servidor").info(str(falha))
        raise
    anunciar(Troca(corpo, juntar(vistos), gravada))
