import signal
import subprocess
import sys
import time

import pytest
from apoio import CAIR, CALAR, RAIZ, agente, curso, fala, guardar, ler, python

from kit import ErroDoKit, Memoria, conectar

FALHAS = {
    "400": ((400, {"error": "invalid options"}), "rejeitou o pedido"),
    "404": ((404, {"error": "model not found"}), "curso preparar"),
    "500": ((500, {"error": "runner crashed"}), "reinicie-o"),
    "fila": ((503, {"error": "server busy"}), "fila"),
    "html": ((200, "<html>portal</html>"), "não parece ser o Ollama"),
    "html 502": ((502, "<html>Bad Gateway</html>"), "não parece ser o Ollama"),
    "outro json": ((200, {"ok": 1}), "não parece ser o Ollama"),
    "queda": (CAIR, "caiu"),
    "silêncio": (CALAR, "CURSO_ESPERA"),
    "sem ferramentas": ((400, {"error": "x does not support tools"}), "não sabe usar ferramentas"),
    "done false": (fala("", ("lembrar", {"fato": "x y"}), done=False), "incompleta"),
}
PROGRAMAS = [["-m", "kit.agente.terminal"], [RAIZ / "kit/aula4/agente.py"]]


@pytest.mark.parametrize("programa", PROGRAMAS, ids=["pronto", "aula4"])
@pytest.mark.parametrize("falha", FALHAS)
def test_mensagem_curta_e_status_1(falso, monkeypatch, programa, falha):
    resposta, cura = FALHAS[falha]
    monkeypatch.setenv("CURSO_ESPERA", "0.5" if resposta is CALAR else "60")
    falso.chat(resposta)
    fim = python(*programa, "oi")
    assert (fim.returncode, fim.stdout) == (1, "")
    assert cura in fim.stderr
    assert len(fim.stderr.splitlines()) == 1
    assert Memoria("memoria.json").fatos() == []


@pytest.mark.parametrize("comando", [lambda: agente("oi"), lambda: curso("diagnostico")])
def test_servidor_desligado(comando):
    fim = comando()
    assert fim.returncode == 1
    assert fim.stderr.startswith("Não consegui falar com o Ollama em http://127.0.0.1:")


def test_erro_no_meio_do_fluxo_e_sem_traceback_no_notebook(falso):
    falso.chat((200, [fala("Oi", done=False)[1], {"error": "out of memory"}]))
    with pytest.raises(ErroDoKit, match="out of memory") as falha:
        list(conectar().chat("m", [], stream=True))
    assert falha.value._render_traceback_() == [str(falha.value)]


def test_diagnostico_de_modelo_sem_ferramentas(falso):
    falso.rotas["show"] = [(200, {"capabilities": ["completion"]})]
    fim = curso("diagnostico")
    assert (fim.returncode, fim.stdout.count("✓")) == (1, 2)
    assert "MODELO" in fim.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="usa um sinal POSIX")
def test_ctrl_c_deixa_os_arquivos_inteiros(falso):
    guardar("Toco gaita")
    antes = ler("memoria.json")
    falso.chat(CALAR)
    comando = [sys.executable, "-m", "kit.agente.terminal", "oi"]
    processo = subprocess.Popen(
        comando,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while not falso.corpos() and processo.poll() is None:
        time.sleep(0.05)
    processo.send_signal(signal.SIGINT)
    assert processo.communicate()[1].strip().startswith("Interrompido.")
    assert ler("memoria.json") == antes
