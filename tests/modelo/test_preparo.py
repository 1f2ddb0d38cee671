"""O download é testado contra um servidor de mentira: nenhum teste vai ao registro do Ollama."""

import pytest
from apoio import CAIR, porta_livre

from kit import ErroDoKit
from kit.modelo import preparo, servidor

BAIXANDO = [{"status": "pulling manifest"}, {"status": "pulling", "total": 100, "completed": None}]


@pytest.fixture
def montados(falso, monkeypatch):
    nomes = []
    falso.rotas["tags"] = [(200, {"models": []})]
    monkeypatch.setattr(preparo, "montar", lambda nome, _: nomes.append(nome))
    return nomes


@pytest.mark.parametrize("escolhido", ["", "smollm3-curso", "smollm2-curso"])
def test_os_modelos_do_curso_sao_montados_e_nunca_puxados(
    falso, montados, monkeypatch, capsys, escolhido
):
    monkeypatch.setenv("MODELO", escolhido)
    assert [preparo.preparar_modelo()] == montados == [escolhido or "smollm3-curso"]
    assert (falso.corpos("pull"), "GB de download" in capsys.readouterr().out) == ([], True)


@pytest.mark.parametrize(
    ("instalados", "usado"),
    [
        (["smollm2-curso"], "smollm2-curso"),
        (["smollm2-curso", "llama3.2"], "llama3.2"),
        (["llama3.2", "smollm3-curso"], "smollm3-curso"),
    ],
)
def test_quem_ja_tem_um_modelo_nao_baixa_outro(falso, montados, monkeypatch, instalados, usado):
    monkeypatch.delenv("MODELO")
    falso.rotas["tags"] = [(200, {"models": [{"name": f"{n}:latest"} for n in instalados]})]
    assert (preparo.preparar_modelo(), montados, falso.corpos("pull")) == (usado, [], [])


@pytest.mark.parametrize("falha", [(200, [*BAIXANDO, {"error": "no host"}]), (200, BAIXANDO), CAIR])
def test_um_modelo_escolhido_nao_e_trocado_e_o_download_se_repete(
    falso, montados, monkeypatch, falha
):
    monkeypatch.setenv("MODELO", "outro")
    falso.rotas["pull"] = [falha, (200, [{"status": "success"}])]
    with pytest.raises(ErroDoKit, match="Confira o nome"):
        preparo.preparar_modelo()
    assert (preparo.preparar_modelo(), montados) == ("outro", [])


def test_um_endereco_escolhido_nunca_liga_servidor(monkeypatch):
    monkeypatch.setattr(servidor, "servidor", lambda _: pytest.fail("ligou um servidor"))
    with servidor.servidor_se_preciso():
        assert servidor.disponivel()


def test_o_servidor_que_ligamos_e_desligado(real, monkeypatch, tmp_path):
    porta = porta_livre()
    monkeypatch.delenv("OLLAMA_URL")
    monkeypatch.setenv("OLLAMA_MODELS", str(tmp_path))
    monkeypatch.setattr(servidor.ambiente, "PORTA", porta)
    with servidor.servidor_se_preciso():
        assert servidor.atende(f"http://127.0.0.1:{porta}")
    assert not servidor.atende(f"http://127.0.0.1:{porta}")
