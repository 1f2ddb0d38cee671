"""O que vários testes usam: um servidor de mentira, só para falhas, e processos de verdade."""

import json
import math
import runpy
import shutil
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

RAIZ = Path(__file__).resolve().parents[1]
PEQUENO = "smollm2-pequeno"
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
SEM_REDE = [f"--disable-{r}" for r in ("background-networking", "component-update", "sync", "quic")]
CAIR, CALAR = object(), object()
SO_RESPONDEM = ["pergunta", "geral", "conselho", "conversa", "consulta"]
TIPOS = [*SO_RESPONDEM, "guardar", "misto", "esquecer", "desfazer", "tarefa"]


def porta_livre():
    with socket.socket() as tomada:
        tomada.bind(("127.0.0.1", 0))
        return tomada.getsockname()[1]


def fala(texto="", *chamadas, **campos):
    """Uma resposta de /api/chat."""
    pedidas = [{"function": {"name": nome, "arguments": args}} for nome, args in chamadas]
    mensagem = {"role": "assistant", "content": texto, "tool_calls": pedidas}
    return 200, {"message": mensagem, "done": True, "done_reason": "stop", **campos}


def em_json(objeto, **campos):
    return fala(json.dumps(objeto, ensure_ascii=False), **campos)


def com_logprobs(texto, candidatos):
    """Uma resposta que traz a probabilidade de cada candidato a primeiro token."""
    lista = [{"token": token, "logprob": math.log(p)} for token, p in candidatos.items()]
    return fala(texto, logprobs=[{**lista[0], "top_logprobs": lista}])


def sim(chance):
    """A resposta a uma pergunta de sim ou não."""
    return com_logprobs("Sim" if chance > 0.5 else "Não", {"Sim": chance, "Não": 1 - chance})


def passo(ferramenta, /, **argumentos):
    """Um passo do laço, escrito sob o esquema."""
    return em_json({"name": ferramenta, "arguments": argumentos})


SIM, NAO, FIM = sim(1 - 1e-9), sim(1e-9), em_json({"name": "responder"})


def rotear(falso, tipo, excecoes=None):
    """Até o fim do teste, o roteador deste processo vê este tipo em toda mensagem e oração.

    Um roteador em dúvida leva, no lugar do tipo, as chances: {"guardar": 0.6, "conversa": 0.4}.
    """

    def chances(_agente, texto):
        dito = (excecoes or {}).get(texto, tipo)
        return dict.fromkeys(TIPOS, 0.0) | ({dito: 1.0} if isinstance(dito, str) else dito)

    falso.remendos.setattr("kit.agente.agente.Agente.chances", chances)


def roteiro(falso, tipo, *falas):
    """A mensagem é deste tipo, e o modelo dá cada resposta ou texto, na ordem."""
    rotear(falso, tipo)
    falso.chat(*(fala(dita) if isinstance(dita, str) else dita for dita in falas))


def oferecidas(corpo):
    """De cada passo que o esquema permite, os valores dos argumentos que têm uma lista deles."""
    passos = {}
    for forma in corpo["format"]["anyOf"]:
        campos = forma["properties"].get("arguments", {}).get("properties", {})
        passos[forma["properties"]["name"]["const"]] = {
            nome: campo.get("enum") or [campo["const"]]
            for nome, campo in campos.items()
            if campo.keys() & {"enum", "const"}
        }
    return passos


class ServidorDeMentira(ThreadingHTTPServer):
    """Cada rota tem uma fila de (status, corpo); a última resposta se repete."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Atendente)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.pedidos, self.fim = [], threading.Event()
        self.remendos = pytest.MonkeyPatch()
        self.rotas = {
            "version": [(200, {"version": "0.24.0"})],
            "tags": [(200, {"models": [{"name": "smollm3-curso:latest", "digest": "d1"}]})],
            "show": [(200, {"capabilities": ["completion", "tools"]})],
            "embed": [(404, {"error": "model not found"})],
        }

    def server_close(self):
        self.remendos.undo()
        super().server_close()

    def chat(self, *respostas):
        self.rotas["chat"] = list(respostas)

    def corpos(self, rota="chat"):
        return [corpo for pedida, corpo in self.pedidos if pedida == rota]


class Atendente(BaseHTTPRequestHandler):
    def do_POST(self):
        rota = self.path.split("/")[2]
        corpo = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.pedidos.append((rota, json.loads(corpo if corpo[:1] == b"{" else "{}")))
        fila = self.server.rotas[rota]
        resposta = fila.pop(0) if len(fila) > 1 else fila[0]
        if resposta is CALAR:
            self.server.fim.wait(20)
        if resposta in (CAIR, CALAR):
            return
        status, conteudo = resposta
        if not isinstance(conteudo, str):
            linhas = conteudo if isinstance(conteudo, list) else [conteudo]
            conteudo = "\n".join(map(json.dumps, linhas))
        self.send_response(status)
        self.end_headers()
        self.wfile.write(conteudo.encode())

    do_GET = do_POST

    def log_message(self, *_):
        pass


def python(*argumentos, entrada="", **opcoes):
    comando = [sys.executable, *map(str, argumentos)]
    return subprocess.run(comando, input=entrada, capture_output=True, encoding="utf-8", **opcoes)


def agente(*argumentos, **opcoes):
    return python("-m", "kit.agente.terminal", *argumentos, **opcoes)


def curso(*argumentos, **opcoes):
    return python("-m", "kit.curso.comando", *argumentos, **opcoes)


def da_aula(numero):
    """Os nomes do agente de uma aula, carregado agora, com o servidor deste teste."""
    return runpy.run_path(str(RAIZ / f"kit/aula{numero}/agente.py"))


def guardar(*fatos):
    Path("memoria.json").write_text(json.dumps(fatos), encoding="utf-8")


def escrever(nome, texto):
    Path(nome).parent.mkdir(parents=True, exist_ok=True)
    Path(nome).write_text(texto, encoding="utf-8")
    return Path(nome)


def retrato(pasta):
    return {arquivo: arquivo.read_bytes() for arquivo in pasta.rglob("*") if arquivo.is_file()}


def ler(nome):
    return Path(nome).read_text(encoding="utf-8")
