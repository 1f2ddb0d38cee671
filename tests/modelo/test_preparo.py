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
    monkeypatch.setattr(preparo, "importar_smollm2", lambda nome, _: nomes.append(nome))
    return nomes


def test_o_padrao_e_baixado_com_o_tamanho_anunciado(falso, montados, monkeypatch, capsys):
    monkeypatch.delenv("MODELO")
    falso.rotas["pull"] = [(200, [*BAIXANDO, {"status": "success"}])]
    assert preparo.preparar_modelo() == "llama3.2"
    assert (falso.corpos("pull")[0]["model"], montados) == ("llama3.2", [])
    assert "2 GB" in capsys.readouterr().out


@pytest.mark.parametrize("falha", [(200, [*BAIXANDO, {"error": "no host"}]), (200, BAIXANDO), CAIR])
def test_sem_registro_monta_o_de_referencia(falso, montados, monkeypatch, capsys, falha):
    monkeypatch.delenv("MODELO")
    falso.rotas["pull"] = [falha]
    assert preparo.preparar_modelo() == "smollm2-curso"
    assert montados == ["smollm2-curso"]
    assert "Não consegui baixar llama3.2" in capsys.readouterr().out


def test_o_de_referencia_nunca_e_puxado(falso, montados):
    preparo.preparar_modelo()
    assert (falso.corpos("pull"), montados) == ([], ["smollm2-curso"])


def test_um_modelo_escolhido_nao_e_trocado_e_o_download_se_repete(falso, montados, monkeypatch):
    monkeypatch.setenv("MODELO", "outro")
    falso.rotas["pull"] = [CAIR, (200, [{"status": "success"}])]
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
