"""O que muda num Ollama mais novo que o testado, encenado por um servidor de mentira."""

import pytest
from apoio import (
    FIM,
    agente,
    curso,
    em_json,
    escrever,
    fala,
    guardar,
    passo,
    porta_livre,
    retrato,
    roteiro,
)

from kit import Agente, ErroDoKit
from kit.modelo import falhas
from kit.modelo.cliente import Modelo

LLAMA = {"block_count": 28, "embedding_length": 3072, "context_length": 131_072}
LLAMA |= {"attention.head_count": 24, "attention.head_count_kv": 8}


@pytest.mark.parametrize(
    ("versao", "cura"), [("0.24.3", ""), ("0.34.1", "OLLAMA_GO_TEMPLATE"), ("0.12.0", "Atualize")]
)
def test_o_diagnostico_avisa_de_uma_versao_nao_testada(falso, versao, cura):
    falso.rotas["version"] = [(200, {"version": versao})]
    fim = curso("diagnostico")
    assert (fim.returncode, cura in fim.stdout) == (0, True)
    assert (f"não foi testado no Ollama {versao}" in fim.stdout) == bool(cura)


def test_o_diagnostico_diz_quanta_memoria_o_limite_ocupa(falso):
    ficha = {"general.architecture": "llama"} | {f"llama.{k}": v for k, v in LLAMA.items()}
    falso.rotas["show"] = [(200, {"capabilities": ["tools"], "model_info": ficha})]
    escrever("ajustes.json", '{"limite": "seguro"}')
    assert Modelo().custo_do_contexto(131_072) == 14 * 2**30
    assert "131072 tokens ocupa 15,0 GB" in curso("diagnostico").stdout


@pytest.mark.parametrize(
    "erro",
    [
        "model requires more system memory (17 GiB) than is available (6 GiB)",
        "llama-server process has terminated: " + "x" * 300 + " failed to allocate buffer",
        "llama-server process has terminated: signal: killed",
        "cudaMalloc failed: out of memory",
    ],
    ids=range(4),
)
def test_a_falta_de_memoria_tem_cura(falso, erro):
    falso.chat((500, {"error": erro}))
    with pytest.raises(ErroDoKit, match="(?i)memória.*diminua `limite`"):
        Agente(".").responder("oi")


@pytest.mark.parametrize("erro", ["exceeds the available context size", "exceeds context length"])
def test_as_duas_redacoes_do_estouro_levam_a_um_corte(falso, erro):
    falso.chat((400, {"error": erro}), fala("Olá."))
    assert Agente(".").responder("oi").texto == "Olá."


def test_nada_numa_conversa_faz_o_servidor_recarregar_o_modelo(falso):
    conversa = Agente(".")
    roteiro(falso, "guardar", "Toco gaita")
    conversa.responder("toco gaita")
    roteiro(falso, "consulta", passo("listar_arquivos"), FIM, "Um.")
    conversa.responder("quantos arquivos?")
    roteiro(falso, "esquecer", "a gaita", "Sim")
    conversa.responder("esqueça a gaita")
    fixos = [(c["shift"], c["truncate"], c["options"]["num_ctx"]) for c in falso.corpos()]
    assert fixos == [(False, False, 4096)] * 6
    assert {corpo["options"]["repeat_penalty"] for corpo in falso.corpos()} == {1}


def test_uma_contagem_sem_o_cache_nao_estraga_a_regua(falso):
    falso.chat(fala("Olá.", prompt_eval_count=12))
    conversa = Agente(".")
    conversa.responder("oi")
    assert conversa.orcamento.regua.fator == 1


@pytest.mark.parametrize(
    "fora",
    [
        fala("Claro, vou apagar."),
        em_json(["escrever_arquivo"]),
        em_json({"name": "apagar_tudo", "arguments": {}}),
        em_json({"name": ["escrever_arquivo"], "arguments": {}}),
        em_json({"name": "escrever_arquivo", "arguments": "notas.txt"}),
        passo("esquecer", fato="Toco gaita"),
        passo("escrever_arquivo", nome="outro.txt", texto="x"),
    ],
    ids=["prosa", "lista", "inventada", "nome torto", "argumentos tortos", "de fora", "outro nome"],
)
def test_um_servidor_que_ignora_o_esquema_nao_muda_nada(falso, casa, fora):
    guardar("Toco gaita")
    antes = retrato(casa)
    roteiro(falso, "tarefa", fora)
    resposta = Agente(".", aprovar=lambda _: True).responder("esvazie notas.txt")
    assert resposta.texto.startswith(("Falhei:", "Parei."))
    assert retrato(casa) == antes


def test_nenhum_texto_e_longo_a_ponto_de_o_servidor_de_vetores_o_encurtar(falso):
    falso.rotas["embed"] = [(200, {"embeddings": [[1.0]]})]
    Agente(".").busca.vetores(["palavra " * 5000])
    assert len(falso.corpos("embed")[0]["input"][0]) <= 300


def test_a_dica_do_ipv6(monkeypatch):
    monkeypatch.setenv("OLLAMA_URL", f"[::]:{porta_livre()}")
    assert "IPv6" in agente("oi").stderr


def test_a_dica_do_wsl(monkeypatch):
    monkeypatch.setattr(falhas.platform, "release", lambda: "5.15.167.4-microsoft-standard-WSL2")
    with pytest.raises(ErroDoKit, match="No WSL.*mirrored"):
        Agente(".").responder("oi")
