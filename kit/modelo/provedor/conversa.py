"""Uma ida ao provedor, pelo cliente oficial. A chave só sai daqui no cabeçalho do pedido."""

import json
import time
from collections import defaultdict
from functools import cache
from urllib.parse import urlsplit

import openai

from kit.base.texto import uma_linha
from kit.erros import ErroDoKit, FalhaDoServidor, NaoCabe
from kit.modelo import ambiente, espera
from kit.modelo.provedor import escolha
from kit.modelo.provedor.traducao import de_openai, para_openai
from kit.modelo.trocas import Json

DISPENSAVEIS = ("reasoning_effort", "max_tokens", "temperature", "seed")
# Os campos que cada provedor já recusou, para não insistir neles a cada pedido.
recusados: dict[tuple[str, str], set[str]] = defaultdict(set)


def conversar(corpo: Json) -> Json:
    """Recebe e devolve o formato do Ollama."""
    if corpo.get("_debug_render_only"):
        raise FalhaDoServidor("Só o Ollama mostra o prompt. Rode sem CURSO_PROVEDOR=openai.")
    url, chave = escolha.endereco(), escolha.chave()
    escolha.avisar(url)
    inicio = time.perf_counter_ns()
    try:
        with espera.aguardando():
            resposta = de_openai(_insistir(url, chave, para_openai(corpo)))
    except openai.APIError as erro:
        raise _explicar(erro, corpo, chave) from None
    except (AttributeError, LookupError, TypeError, ValueError):
        raise FalhaDoServidor(
            f"O que responde em {url} não fala o protocolo da OpenAI. Confira OPENAI_BASE_URL."
        ) from None
    if corpo.get("format"):  # sem o esquema, muitos modelos põem o JSON num bloco de código
        texto = str(resposta["message"]["content"]).strip().removeprefix("```json")
        resposta["message"]["content"] = texto.strip("`").strip()
    return resposta | {"total_duration": time.perf_counter_ns() - inicio}


@cache
def _cliente(url: str, chave: str, paciencia: float) -> openai.OpenAI:
    """Diante de um 429 ou de um 500, ele mesmo espera e tenta mais duas vezes."""
    local = urlsplit(url).hostname in ambiente.DESTA_MAQUINA
    http = openai.DefaultHttpxClient(trust_env=not local)  # um proxy não alcança esta máquina
    return openai.OpenAI(base_url=url, api_key=chave, timeout=paciencia, http_client=http)


def _insistir(url: str, chave: str, pedido: Json) -> Json:
    """Cada provedor aceita um pedaço do protocolo. O que ele recusa sai, e o pedido vai de novo."""
    cliente, fora = _cliente(url, chave, ambiente.espera()), recusados[url, pedido["model"]]
    while True:
        if "max_tokens" in fora & pedido.keys():
            pedido["max_completion_tokens"] = pedido["max_tokens"]
        pedido = {campo: valor for campo, valor in pedido.items() if campo not in fora}
        try:
            resposta = cliente.chat.completions.with_raw_response.create(**pedido)
            return dict(json.loads(resposta.text))
        except (openai.BadRequestError, openai.UnprocessableEntityError) as erro:
            if citados := {c for c in DISPENSAVEIS if c in pedido and c in erro.message}:
                fora |= citados
            elif "response_format" in pedido:
                pedido = _com_o_esquema_no_prompt(pedido)
            else:
                raise


def _com_o_esquema_no_prompt(pedido: Json) -> Json:
    """Deixa de ser uma garantia e vira um pedido. A resposta é validada do mesmo jeito."""
    esquema = pedido.pop("response_format").get("json_schema", {}).get("schema", {"type": "object"})
    ordem = f"Responda só com um JSON que siga este esquema: {json.dumps(esquema)}"
    *anteriores, ultima = pedido["messages"]
    if ultima["role"] != "user":
        return pedido | {"messages": [*anteriores, ultima, {"role": "user", "content": ordem}]}
    com_ordem = ultima | {"content": f"{ultima['content']}\n{ordem}"}
    return pedido | {"messages": [*anteriores, com_ordem]}


def _explicar(erro: openai.APIError, corpo: Json, chave: str) -> ErroDoKit:
    if not isinstance(erro, openai.APIStatusError):
        return FalhaDoServidor(
            f"O provedor em {escolha.endereco()} não respondeu. Confira a internet e "
            "OPENAI_BASE_URL, ou dê mais segundos a ele em CURSO_ESPERA."
        )
    dito = erro.body.get("message", erro.body) if isinstance(erro.body, dict) else erro.body
    motivo = uma_linha(str(dito).replace(chave, "…"), 200)
    curas = {
        401: "O provedor não aceitou a chave. Confira OPENAI_API_KEY.",
        403: "A sua chave não dá acesso a isso. Confira OPENAI_API_KEY e MODELO.",
        404: f"O provedor não achou o modelo {corpo['model']}. Confira MODELO e OPENAI_BASE_URL.",
        429: "O provedor pediu calma, ou o seu crédito acabou. Espere um pouco, e veja o saldo.",
    }
    if erro.status_code in curas:
        return FalhaDoServidor(curas[erro.status_code])
    if "context length" in motivo or erro.code == "context_length_exceeded":
        return NaoCabe("O pedido não cabe no contexto do modelo. Encurte-o.")
    if erro.status_code < 500 and corpo["messages"][-1]["role"] == "assistant":
        return FalhaDoServidor(
            f"O provedor não aceita um prefixo de resposta ({motivo}). Use o esquema."
        )
    return FalhaDoServidor(f"O provedor falhou ({erro.status_code}: {motivo}). Tente mais tarde.")
