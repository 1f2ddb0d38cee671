import pytest
from apoio import escrever
from hypothesis import given
from hypothesis import strategies as st

from kit import ErroDoKit
from kit.agente.ajustes import Ajustes
from kit.agente.contexto.conversa import Conversa, Turno, manter_os_recentes
from kit.agente.contexto.montagem import TIPOS, Parte
from kit.agente.contexto.orcamento import ORDEM_DE_CORTE, Orcamento
from kit.agente.contexto.tokens import Regua
from kit.agente.rastro import Chamada
from kit.erros import NaoCabe
from kit.paineis.montagem import par

textos = st.builds(
    str.__mul__, st.sampled_from(["palavra ", "123,", "ação\n", "😀"]), st.integers(0, 300)
)
orcamentos = st.builds(
    lambda espaco, reserva, fator: Orcamento(espaco + reserva, reserva, Regua(fator)),
    st.integers(256, 5000),
    st.integers(32, 600),
    st.floats(0.4, 3),
)


@st.composite
def montagens(draw):
    partes = []
    for n, tipo in enumerate(draw(st.lists(st.sampled_from(list(TIPOS)), max_size=14))):
        if tipo in ("conversa", "exemplos", "temporarias"):
            partes += par(tipo, f"par {n}", "", draw(textos), draw(textos))
        else:
            partes.append(Parte(tipo, f"parte {n}", "user", "", draw(textos)))
    return partes


@given(orcamentos, montagens())
def test_as_regras_do_corte_valem_para_quaisquer_tamanhos(orcamento, partes):
    intocaveis = [parte for parte in partes if parte.tipo not in ORDEM_DE_CORTE]
    resultados = [parte.nome for parte in partes if parte.tipo == "resultados"]
    try:
        ficam, cortadas = orcamento.caber(partes)
    except NaoCabe:
        assert orcamento.custo(intocaveis) + 70 * len(resultados) > orcamento.espaco
        return
    assert orcamento.custo(ficam) + orcamento.reserva <= orcamento.limite
    assert [parte for parte in ficam if parte.tipo not in ORDEM_DE_CORTE] == intocaveis
    assert [parte.nome for parte in ficam if parte.tipo == "resultados"] == resultados
    assert bool(cortadas) == (ficam != partes) == (orcamento.custo(partes) > orcamento.espaco)
    assert not {p.grupo for p in ficam} & {p.grupo for p in cortadas} - {""}
    ultimo = max((ORDEM_DE_CORTE.index(parte.tipo) for parte in cortadas), default=0)
    assert not {parte.tipo for parte in ficam} & set(ORDEM_DE_CORTE[:ultimo]) - {"resultados"}


@given(orcamentos, st.lists(textos, max_size=12).map("".join))
def test_as_paginas_nao_perdem_nem_repetem_nada(orcamento, texto):
    assert "".join(orcamento.paginas(texto)) == texto


@given(st.lists(st.integers(1, 900), min_size=1, max_size=40), st.integers(0, 5000))
def test_a_compactacao_mantem_turnos_inteiros_e_sempre_o_ultimo(custos, espaco):
    turnos = [Turno(f"p{n}", f"r{n}", [Chamada("f", {}, f"x{n}")]) for n in range(len(custos))]
    conversa, quantos = Conversa(turnos[:]), manter_os_recentes(custos, espaco)
    conversa.compactar(quantos, "resumo", espaco)
    assert conversa.turnos == turnos[quantos:] != []
    assert len(conversa.turnos) == 1 or sum(custos[quantos:]) <= espaco / 4


@pytest.mark.parametrize(
    ("limite", "detectado", "usado"),
    [
        ("automatico", 131_072, 4096),
        ("automatico", 2048, 2048),
        ("seguro", 1_000_000, 131_072),
        ("seguro", 8192, 8192),
        ("maximo", 1_000_000, 1_000_000),
        ("maximo", None, 4096),
        (99_999, 8192, 8192),
        ("2048", 8192, 2048),
    ],
)
def test_o_limite_usado(limite, detectado, usado):
    assert Orcamento.de(Ajustes(limite=limite), detectado).limite == usado


def test_um_limite_pequeno_demais_e_recusado_com_o_motivo():
    with pytest.raises(NaoCabe, match="300 tokens, com 256 de reserva"):
        Orcamento.de(Ajustes(limite=300), 8192)


@pytest.mark.parametrize(
    ("texto", "chave"),
    [
        ('{"limite": "muito"}', "`limite`"),
        ('{"limite": true}', "`limite`"),
        ('{"passos": 0}', "`passos`"),
        ('{"raciocinio": "max"}', "`raciocinio`"),
        ('{"limit": 2048}', "`limit` não existe"),
        ('{"self": 1}', "`self` não existe"),
        ("[1]", "objeto"),
    ],
)
def test_um_valor_ruim_cita_a_chave(casa, texto, chave):
    escrever("ajustes.json", texto)
    with pytest.raises(ErroDoKit, match=chave):
        Ajustes.abrir(casa)
