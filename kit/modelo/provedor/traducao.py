"""Do formato do Ollama para o da OpenAI, e de volta. As ideias são as mesmas; os nomes, não."""

import json
from collections.abc import Iterator
from contextlib import suppress
from itertools import count

from kit.modelo.trocas import Json

OPCOES = {"temperature": "temperature", "seed": "seed", "num_predict": "max_tokens", "stop": "stop"}


def para_openai(corpo: Json) -> Json:
    """O corpo de /api/chat, como /chat/completions o espera."""
    opcoes, formato, pensar = corpo.get("options") or {}, corpo.get("format"), corpo.get("think")
    pedido = {"model": corpo["model"], "messages": list(_mensagens(corpo["messages"]))}
    pedido |= {deles: opcoes[nosso] for nosso, deles in OPCOES.items() if nosso in opcoes}
    pedido |= {campo: corpo[campo] for campo in ("tools", "logprobs") if corpo.get(campo)}
    pedido |= {"top_logprobs": corpo["top_logprobs"]} if corpo.get("top_logprobs") else {}
    if pensar is not None:
        pedido["reasoning_effort"] = {False: "none", True: "medium"}.get(pensar, pensar)
    if formato == "json":
        pedido["response_format"] = {"type": "json_object"}
    elif formato:
        esquema = {"name": "resposta", "schema": formato}
        pedido["response_format"] = {"type": "json_schema", "json_schema": esquema}
    return pedido


def _mensagens(mensagens: list[Json]) -> Iterator[Json]:
    """Lá, cada chamada tem um `id`, que o resultado cita, e os argumentos vão como texto."""
    ids, sem_resultado = (f"call{n:05d}" for n in count(1)), list[str]()
    for mensagem in mensagens:
        nova = {"role": mensagem["role"], "content": mensagem.get("content") or ""}
        for chamada in mensagem.get("tool_calls") or []:
            funcao = chamada["function"]
            texto = json.dumps(funcao["arguments"], ensure_ascii=False)
            sem_resultado.append(next(ids))
            pedida = {"name": funcao["name"], "arguments": texto}
            nova.setdefault("tool_calls", [])
            nova["tool_calls"] += [
                {"id": sem_resultado[-1], "type": "function", "function": pedida}
            ]
        if mensagem["role"] == "tool" and sem_resultado:
            nova["tool_call_id"] = sem_resultado.pop(0)
        yield nova


def de_openai(resposta: Json) -> Json:
    """A resposta de /chat/completions, como /api/chat a daria."""
    escolha, uso = resposta["choices"][0], resposta.get("usage") or {}
    dita = escolha["message"]
    mensagem = {"role": "assistant", "content": dita.get("content") or ""}
    mensagem |= {"thinking": dita["reasoning"]} if dita.get("reasoning") else {}
    if chamadas := [_chamada(c["function"]) for c in dita.get("tool_calls") or []]:
        mensagem["tool_calls"] = chamadas
    return {
        "model": str(resposta.get("model") or ""),
        "message": mensagem,
        "done": True,
        "done_reason": "length" if escolha.get("finish_reason") == "length" else "stop",
        "logprobs": (escolha.get("logprobs") or {}).get("content") or [],
        "prompt_eval_count": int(uso.get("prompt_tokens") or 0),
        "eval_count": int(uso.get("completion_tokens") or 0),
        "total_duration": resposta.get("total_duration", 0),
    }


def _chamada(funcao: Json) -> Json:
    """Argumentos ilegíveis viram nenhum, e a validação da ferramenta diz o que falta."""
    argumentos = None
    with suppress(TypeError, ValueError):
        argumentos = json.loads(funcao["arguments"])
    lidos = argumentos if isinstance(argumentos, dict) else {}
    return {"function": {"name": str(funcao["name"]), "arguments": lidos}}
