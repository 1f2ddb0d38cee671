"""Os exemplos rotulados de cada decisão pequena, e a conta que os resume."""

import inspect

import pytest
from apoio import TIPOS

from kit.avaliacao import decisoes


@pytest.mark.parametrize(
    ("dos_sins", "dos_naos", "area"),
    [
        ([0.9, 0.8], [0.2, 0.1, 0.7], 1),
        ([0.1], [0.2, 0.9], 0),
        ([0.5, 0.5], [0.5], 0.5),
        ([0.35, 0.8], [0.1, 0.4], 0.75),
        ([0.4, 0.8], [0.1, 0.4], 0.875),
    ],
)
def test_a_auc_conta_os_pares_em_ordem_e_meio_ponto_por_empate(dos_sins, dos_naos, area):
    assert decisoes.auc(dos_sins, dos_naos) == area


def test_a_rota_tem_cem_exemplos_de_todos_os_tipos():
    exemplos = decisoes.exemplos_rotulados("rota")
    assert len({mensagem for _, mensagem in exemplos}) >= 100
    assert {tipo for tipo, _ in exemplos} == set(decisoes.CAMINHOS) == set(TIPOS)


@pytest.mark.parametrize("decisao", ["guardar", "trocar", "esquecer", "notas"])
def test_cada_decisao_tem_cem_exemplos_com_os_dois_rotulos(decisao):
    exemplos = decisoes.exemplos_rotulados(decisao)
    assert len({tuple(textos) for _, *textos in exemplos}) >= 100
    assert {rotulo for rotulo, *_ in exemplos} == {"sim", "não"}
    colunas = len(inspect.signature(decisoes.DECISOES[decisao][0]).parameters)
    assert {len(exemplo) for exemplo in exemplos} == {colunas}
