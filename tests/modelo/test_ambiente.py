import pytest
from apoio import agente, fala, porta_livre, python

from kit import ErroDoKit, nome_do_modelo
from kit.modelo import ambiente


@pytest.mark.parametrize(
    ("escrito", "url"),
    [
        ("", "http://127.0.0.1:11434"),
        ("0.0.0.0", "http://127.0.0.1:11434"),
        ("0.0.0.0:9000", "http://127.0.0.1:9000"),
        (":9000", "http://127.0.0.1:9000"),
        ("::", "http://[::1]:11434"),
        ("[::]:9000", "http://[::1]:9000"),
        ("http://localhost", "http://localhost:11434"),
        (' "localhost:8/" ', "http://localhost:8"),
        ("https://escola.example/ollama/", "https://escola.example:443/ollama"),
    ],
)
def test_endereco(monkeypatch, escrito, url):
    monkeypatch.delenv("OLLAMA_URL")
    monkeypatch.setenv("OLLAMA_HOST", escrito)
    assert ambiente.endereco() == url


def test_url_vence_host(monkeypatch):
    monkeypatch.setenv("OLLAMA_URL", "localhost:1")
    monkeypatch.setenv("OLLAMA_HOST", "localhost:2")
    assert ambiente.endereco() == "http://localhost:1"


@pytest.mark.parametrize("escrito", ["localhost:porta", "ftp://localhost", "a b", "[::1", "a..b"])
def test_endereco_sem_sentido(monkeypatch, escrito):
    monkeypatch.setenv("OLLAMA_URL", escrito)
    with pytest.raises(ErroDoKit, match="Escreva-o assim"):
        ambiente.endereco()


@pytest.mark.parametrize(("nome", "valor"), [("CURSO_MODO", "live"), ("CURSO_ESPERA", "nan")])
def test_variavel_errada_e_citada(monkeypatch, nome, valor):
    monkeypatch.setenv(nome, valor)
    fim = agente("oi")
    assert (fim.returncode, nome in fim.stderr) == (1, True)


def test_proxy_nao_e_usado(falso, monkeypatch):
    falso.chat(fala("chegou"))
    for nome, esquema in [("http_proxy", "http"), ("ALL_PROXY", "socks5")]:
        monkeypatch.setenv(nome, f"{esquema}://127.0.0.1:{porta_livre()}")
    fim = python("-c", "from kit.aula2.agente import responder; print(responder('oi')[0])")
    assert fim.stdout == "chegou\n"


def test_sem_a_variavel_vale_o_llama_se_instalado(falso, monkeypatch):
    monkeypatch.delenv("MODELO")
    assert nome_do_modelo() == "smollm3-curso"
    falso.rotas["tags"] = [(200, {"models": [{"name": "llama3.2:latest"}]})]
    assert nome_do_modelo() == "llama3.2"
