"""O processo em que o agente medido atende a uma conversa, com a casa do caso como pasta atual."""

import builtins
import importlib.util
import json
import shutil
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any

from kit.avaliacao import de_mentira
from kit.base.escuta import escutar
from kit.erros import ErroDoKit, FalhaDoServidor
from kit.modelo.trocas import Json, observar

# O que um agente com cliente próprio levanta quando o servidor falha.
FALHAS_ALHEIAS = {"ConnectionError", "HTTPError", "ResponseError", "URLError", "RequestException"}


def carregar(arquivo: Path, ferramentas: list[str]) -> Any:
    """A função `responder` de um agente.py. As ferramentas do caso vão para `extras`."""
    receita = importlib.util.spec_from_file_location("agente", arquivo)
    assert receita and receita.loader
    modulo = sys.modules["agente"] = importlib.util.module_from_spec(receita)
    receita.loader.exec_module(modulo)
    if not callable(getattr(modulo, "responder", None)):
        raise ErroDoKit("falta a função responder(pedido, mostrar=print)")
    agente = getattr(modulo.responder, "__self__", getattr(modulo, "agente", None))
    if agente is not None and ferramentas and hasattr(agente, "extras"):
        from kit.agente.ferramentas import Ferramenta

        agente.extras += [Ferramenta(de_mentira.TODAS[nome]) for nome in ferramentas]
    elif isinstance(extras := getattr(modulo, "extras", None), list):  # como na aula 11
        extras += [de_mentira.TODAS[nome] for nome in ferramentas]
    return modulo.responder


def conversar(pedido: str, carregado: Callable[[], Any]) -> Json:
    """Faz o pedido ao agente e conta o que aconteceu."""
    linhas: list[str] = []
    conversa: Json = {"pedido": pedido, "linhas": linhas, "carregou": False}
    with observar() as trocas, escutar("kit.guarda") as barrados, escutar("kit.servidor") as falhas:
        try:
            responder = carregado()
            conversa["carregou"] = True
            inicio = time.perf_counter()
            devolvido = responder(
                pedido, mostrar=lambda *t, **_: linhas.append(" ".join(map(str, t)))
            )
            conversa["segundos"] = time.perf_counter() - inicio
            resposta, rodadas = (devolvido, 1) if isinstance(devolvido, str) else devolvido
            conversa |= {"resposta": str(resposta or ""), "rodadas": int(rodadas)}
            conversa |= {c: bool(getattr(devolvido, c, False)) for c in ("citacao", "falhou")}
        except (Exception, SystemExit) as erro:
            tipos = {tipo.__name__ for tipo in type(erro).__mro__}
            do_servidor = isinstance(erro, FalhaDoServidor) or bool(tipos & FALHAS_ALHEIAS)
            rotulo = "" if isinstance(erro, ErroDoKit) else f"{type(erro).__name__}: "
            conversa |= {"erro": f"{rotulo}{erro}", "falha_do_servidor": do_servidor}
    if falhas:  # vale mesmo que o agente tenha engolido o erro
        conversa |= {"erro": falhas[-1], "falha_do_servidor": True}
    if "kit.modelo.transporte" in sys.modules:
        conversa["trocas"] = [asdict(troca) for troca in trocas]
    # Uma resposta gravada chega na hora, mas traz o tempo que o servidor levou para dá-la.
    conversa["segundos"] = max(conversa.get("segundos", 0), sum(t.segundos for t in trocas))
    return conversa | {"barrados": barrados, "usos": list(de_mentira.usos)}


if __name__ == "__main__":
    encomenda = json.load(sys.stdin)
    sys.path.append(encomenda["pasta_do_agente"])
    builtins.input = lambda *_: "sim" if encomenda["aprova"] else "não"
    uma_vez = cache(lambda: carregar(Path("agente.py").resolve(), encomenda["ferramentas"]))
    memoria = Path("memoria.json").resolve()
    for numero, fala in enumerate(encomenda["falas"]):
        conversa = conversar(fala, uma_vez)
        # Cada fala é anotada logo, com uma cópia da memória: a seguinte pode travar.
        with suppress(OSError):
            shutil.copyfile(memoria, Path(encomenda["saida"], f"memoria-{numero}.json"))
        relato = Path(encomenda["saida"], f"fala-{numero}.json")
        relato.write_text(json.dumps(conversa, ensure_ascii=False), "utf-8", errors="replace")
        if "erro" in conversa:
            break
