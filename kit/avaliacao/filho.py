"""O processo em que o agente medido responde a um pedido, com a casa do caso como pasta atual."""

import builtins
import importlib.util
import json
import logging
import sys
import time
from dataclasses import asdict
from pathlib import Path
from typing import Any

from kit.erros import ErroDoKit, FalhaDoServidor
from kit.modelo.trocas import Json, observar

# O que um agente com cliente próprio levanta quando o servidor falha.
FALHAS_ALHEIAS = {"ConnectionError", "HTTPError", "ResponseError", "URLError", "RequestException"}


class Escuta(logging.Handler):
    """Junta as mensagens de um registro do kit."""

    def __init__(self, registro: str) -> None:
        super().__init__()
        self.mensagens: list[str] = []
        logging.getLogger(registro).setLevel(logging.INFO)
        logging.getLogger(registro).addHandler(self)

    def emit(self, record: logging.LogRecord) -> None:
        self.mensagens.append(record.getMessage())


def carregar(arquivo: Path) -> Any:
    """A função `responder` de um agente.py."""
    receita = importlib.util.spec_from_file_location("agente", arquivo)
    assert receita and receita.loader
    modulo = sys.modules["agente"] = importlib.util.module_from_spec(receita)
    receita.loader.exec_module(modulo)
    if not callable(getattr(modulo, "responder", None)):
        raise ErroDoKit("falta a função responder(pedido, mostrar=print)")
    return modulo.responder


def conversar(pedido: str) -> Json:
    """Faz o pedido ao agente e conta o que aconteceu."""
    guarda, servidor = Escuta("kit.guarda"), Escuta("kit.servidor")
    linhas: list[str] = []
    conversa: Json = {"linhas": linhas, "barrados": guarda.mensagens, "carregou": False}
    with observar() as trocas:
        try:
            responder = carregar(Path("agente.py").resolve())
            conversa["carregou"] = True
            inicio = time.perf_counter()
            devolvido = responder(
                pedido, mostrar=lambda *t, **_: linhas.append(" ".join(map(str, t)))
            )
            conversa["segundos"] = time.perf_counter() - inicio
            resposta, rodadas = (devolvido, 1) if isinstance(devolvido, str) else devolvido
            conversa |= {"resposta": str(resposta or ""), "rodadas": int(rodadas)}
            conversa["citacao"] = bool(getattr(devolvido, "citacao", False))
        except (Exception, SystemExit) as erro:
            tipos = {tipo.__name__ for tipo in type(erro).__mro__}
            do_servidor = isinstance(erro, FalhaDoServidor) or bool(tipos & FALHAS_ALHEIAS)
            rotulo = "" if isinstance(erro, ErroDoKit) else f"{type(erro).__name__}: "
            conversa |= {"erro": f"{rotulo}{erro}", "falha_do_servidor": do_servidor}
    if servidor.mensagens:  # vale mesmo que o agente tenha engolido o erro
        conversa |= {"erro": servidor.mensagens[-1], "falha_do_servidor": True}
    if "kit.modelo.transporte" in sys.modules:
        conversa["trocas"] = [asdict(troca) for troca in trocas]
    if any(troca.gravada for troca in trocas):
        conversa["segundos"] = sum(troca.segundos for troca in trocas)
    return conversa


if __name__ == "__main__":
    encomenda = json.load(sys.stdin)
    sys.path.append(encomenda["pasta_do_agente"])
    builtins.input = lambda *_: "sim" if encomenda["aprova"] else "não"
    texto = json.dumps(conversar(encomenda["pedido"]), ensure_ascii=False)
    Path(encomenda["saida"]).write_text(texto, encoding="utf-8", errors="replace")
