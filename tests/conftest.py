import os
import shutil
import threading

import pytest
from apoio import PEQUENO, ServidorDeMentira, porta_livre
from hypothesis import HealthCheck, settings

from kit.agente.casa import mobiliar
from kit.modelo import ambiente, preparo
from kit.modelo.servidor import servidor

settings.register_profile(
    "curso",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("curso")
DE_FORA = {"OLLAMA_URL": ambiente.endereco()}
DE_FORA |= {n: os.environ[n] for n in ("CURSO_GRAVANDO", "CURSO_ESPERA") if n in os.environ}


@pytest.fixture(autouse=True)
def casa(tmp_path, monkeypatch):
    """Todo teste roda numa casa nova, apontado para uma porta em que ninguém atende."""
    for nome in [nome for nome in os.environ if nome.startswith(("CURSO_", "OLLAMA_", "OPENAI_"))]:
        monkeypatch.delenv(nome)
    monkeypatch.setenv("MODELO", "smollm3-curso")
    monkeypatch.setenv("OLLAMA_URL", f"http://127.0.0.1:{porta_livre()}")
    monkeypatch.setenv("PYTHONUTF8", "1")
    monkeypatch.chdir(mobiliar(tmp_path / "casa"))
    return tmp_path / "casa"


@pytest.fixture
def falso(monkeypatch):
    with ServidorDeMentira() as de_mentira:
        threading.Thread(target=de_mentira.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("OLLAMA_URL", de_mentira.url)
        yield de_mentira
        de_mentira.fim.set()
        de_mentira.shutdown()


@pytest.fixture(scope="session")
def ollama_dos_testes(tmp_path_factory):
    """Um Ollama de verdade, só nosso, com o menor SmolLM2 e o modelo de vetores."""
    if not shutil.which("ollama"):
        pytest.skip("o Ollama não está instalado")
    modelos = tmp_path_factory.mktemp("modelos")
    with servidor(porta_livre(), OLLAMA_MODELS=str(modelos)) as url:
        with pytest.MonkeyPatch.context() as variaveis:
            variaveis.setenv("OLLAMA_URL", url)
            variaveis.setenv("CURSO_MODO", "vivo")
            receita = preparo.RECEITAS["smollm2-curso"]
            menor = {"repositorio": "HuggingFaceTB/SmolLM2-135M-Instruct", "download": 3e8}
            preparo.montar(PEQUENO, receita._replace(**menor, tamanho=2e8))
            preparo.preparar_vetores()
        yield url
    shutil.rmtree(modelos, ignore_errors=True)


@pytest.fixture
def real(ollama_dos_testes, monkeypatch):
    monkeypatch.setenv("OLLAMA_URL", ollama_dos_testes)
    monkeypatch.setenv("MODELO", PEQUENO)


@pytest.fixture
def gravado(monkeypatch):
    """Quando quem roda o teste é `curso gravar`, o que falta vai ao servidor dele."""
    monkeypatch.setenv("CURSO_MODO", "gravado")
    for nome, valor in DE_FORA.items() if "CURSO_GRAVANDO" in DE_FORA else []:
        monkeypatch.setenv(nome, valor)
