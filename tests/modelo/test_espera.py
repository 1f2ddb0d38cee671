"""A barra de progresso: aparece no terminal e sob a célula, e não deixa rastro."""

import re
import sys
from unittest import mock

import pytest
from apoio import python

from kit.curso import celulas
from kit.modelo import espera


def test_no_terminal_a_barra_avanca_e_some(monkeypatch, capsys):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert list(espera.com_progresso("ab")) == ["a", "b"]
    primeira, segunda, ultima = [t.strip() for t in capsys.readouterr().err.split("\r") if t]
    assert "0 de 2" in primeira
    assert re.fullmatch(r"\|█{10} {10}\| 1 de 2, tempo restante: \d\d:\d\d", segunda)
    assert ultima == ""


def test_fora_de_um_terminal_nada_e_escrito(capsys):
    assert list(espera.com_progresso("ab")) == ["a", "b"]
    assert capsys.readouterr() == ("", "")


@pytest.fixture
def sob_a_celula(monkeypatch):
    """Faz as vezes do `display` do Jupyter."""
    display = mock.Mock()
    monkeypatch.setattr(celulas, "mostrar", display)
    monkeypatch.setattr(espera, "telas", [celulas.Rodape().esperar])
    return display


def test_sob_a_celula_a_barra_ocupa_uma_linha_e_some_mesmo_se_interrompida(sob_a_celula):
    for item in espera.com_progresso("abc"):
        if item == "b":
            break
    [criada] = sob_a_celula.call_args_list
    segunda, ultima = [c.args[0].texto for c in sob_a_celula.return_value.update.call_args_list]
    assert ("0 de 3" in criada.args[0].texto, "1 de 3" in segunda, ultima) == (True, True, "")


def test_no_modo_gravado_a_celula_fica_sem_barra(sob_a_celula, gravado):
    assert list(espera.com_progresso("ab")) == ["a", "b"]
    sob_a_celula.assert_not_called()


def test_o_comando_agente_abre_sem_o_tqdm():
    programa = "import sys, kit.agente.terminal, kit.agente.agente; print('tqdm' in sys.modules)"
    assert python("-c", programa).stdout == "False\n"
