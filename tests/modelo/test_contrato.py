"""O que o kit supõe sobre o Ollama, conferido num servidor de verdade."""

from typing import Literal

import pytest
from apoio import curso, ler
from pydantic import BaseModel

from kit.agente.contexto.tokens import Regua, estimar
from kit.aula4.agente import LER
from kit.erros import NaoCabe
from kit.formato.pedidos import interpretar
from kit.formato.tecnicas import ForaDoFormato, por_esquema
from kit.modelo.cliente import Modelo
from kit.modelo.falhas import ModeloAusente
from kit.modelo.trocas import observar

pytestmark = pytest.mark.usefixtures("real")
OI = [{"role": "user", "content": "Oi"}]
PROSAS = [
    "O relatório da comissão conclui que as obras não começarão antes de março, porque a "
    "licitação foi suspensa e o orçamento ainda depende de aprovação na câmara municipal.",
    "Oi, tudo bem? Queria saber se você pode passar lá em casa depois do almoço para buscar o "
    "cachorro, porque eu vou viajar e só volto na semana que vem. Me avisa quando puder!",
    "Misture a farinha com o açúcar, junte os ovos um a um e leve ao forno por 40 minutos. "
    "Espere esfriar antes de desenformar, senão o bolo quebra, e sirva com café passado na hora.",
]


def contar(texto):
    pedido = {"messages": [{"role": "user", "content": texto}], "options": {"num_predict": 1}}
    return Modelo().conversar(pedido).tokens_lidos


def test_diagnostico():
    fim = curso("diagnostico")
    assert (fim.returncode, fim.stdout.count("✓")) == (0, 4)
    assert Modelo().limite_detectado == 8192


def test_modelo_ausente():
    with pytest.raises(ModeloAusente):
        Modelo("nao-existe").conversar({"messages": OI})


def test_o_molde_mostra_as_ferramentas_e_deixa_o_prefixo_aberto():
    mensagens = [*OI, {"role": "assistant", "content": "Olá,"}]
    prompt = Modelo().prompt({"messages": mensagens, "tools": [LER]})
    assert "ler_arquivo" in prompt
    assert prompt.endswith("<|im_start|>assistant\nOlá,")


def test_o_json_e_dividido_como_no_tokenizador_original():
    chamada = '{"name": "ler_arquivo", "arguments": {"nome": "notas.txt"}}'
    assert contar(chamada) - contar("a") + 1 == 24


def test_o_fluxo_e_remontado_e_observado():
    pedacos = []
    with observar() as trocas:
        troca = Modelo().conversar({"messages": OI, "options": {"num_predict": 5}}, pedacos.append)
    assert troca.texto == "".join(pedacos) != ""
    assert trocas == [troca]


def test_o_estouro_e_silencioso_a_nao_ser_que_o_proibamos():
    pedido = {
        "messages": [{"role": "user", "content": "A senha é girassol. " + "Choveu. " * 200}],
        "options": {"num_ctx": 256, "num_predict": 1},
    }
    assert Modelo().conversar(pedido).tokens_lidos <= 256
    with pytest.raises(NaoCabe):
        Modelo().conversar({**pedido, "truncate": False})


def test_a_regua_calibrada_erra_menos_de_10_por_cento():
    regua, moldura = Regua(), contar("a") - 1
    instrucoes = ler("instrucoes.md")
    regua.calibrar(estimar(instrucoes), contar(instrucoes) - moldura)
    for prosa in PROSAS:
        assert regua.corrigir(estimar(prosa)) == pytest.approx(contar(prosa) - moldura, rel=0.1)


def test_o_esquema_vale_ate_para_o_menor_modelo():
    assert por_esquema(Modelo(), OI, Literal["maçã", "pão"]).objeto in ("maçã", "pão")
    assert interpretar(Modelo(), "desmarque a reunião 12").valor is not None


def test_resposta_cortada_ganha_mais_espaco_e_nunca_e_lida_pela_metade():
    class Longo(BaseModel):
        um_campo_de_nome_bem_comprido: int

    saida = por_esquema(Modelo(), OI, Longo, teto=2)
    assert [troca.pedido["options"]["num_predict"] for troca in saida.trocas] == [2, 8]
    with pytest.raises(ForaDoFormato, match="teto de tokens"):
        _ = saida.objeto


def test_os_vetores_aproximam_os_sinonimos():
    cao, cachorro, imposto = Modelo().vetores(["cão", "cachorro", "imposto de renda"])
    assert len(cao) == 384
    assert sum(a * b for a, b in zip(cao, cachorro, strict=True)) > 0.9
    assert sum(a * b for a, b in zip(cao, imposto, strict=True)) < 0.4
