"""O roteador que vem treinado. Nenhum teste mostra o conteúdo da metade de teste."""

import pytest
from apoio import TIPOS, fala

from kit import Agente
from kit.agente.memoria.busca import SEM_VETORES
from kit.agente.nucleo.atender import depois_de
from kit.agente.nucleo.roteador import Roteador
from kit.agente.rastro import Chamada, Turno, mais_provavel
from kit.agente.rotas import pesos
from kit.avaliacao import casos, decisoes
from kit.base.texto import palavras
from kit.curso import treino


def roteador(com_vetores):
    return Roteador(*pesos.pesos_treinados(com_vetores))


@pytest.mark.parametrize("com_vetores", [True, False])
def test_os_pesos_foram_treinados_com_os_exemplos_de_hoje(com_vetores):
    """Se falhar, exemplos.tsv mudou: treine de novo, com `treino.treinar_se_mudou`."""
    assert treino.origem(com_vetores) == treino.impressao()
    tipos = {tipo for tipo, _ in decisoes.exemplos_de_treino()}
    assert set(roteador(com_vetores).tipos) == tipos == set(TIPOS)


def test_sem_vetores_o_roteador_ainda_acerta_quase_sempre():
    chances = roteador(False).chances
    pares = [
        (tipo, mais_provavel(chances(texto))) for tipo, texto in decisoes.exemplos_rotulados("rota")
    ]
    tipos = sum(certo == dado for certo, dado in pares)
    caminhos = sum(decisoes.CAMINHOS[certo] == decisoes.CAMINHOS[dado] for certo, dado in pares)
    assert tipos / len(pares) >= 0.85
    assert caminhos / len(pares) >= 0.9


@pytest.mark.parametrize("mensagem", ["?", "😀", "x" * 5000, "onde eu moro? " * 500], ids=range(4))
def test_as_chances_de_qualquer_mensagem_somam_1(mensagem):
    assert sum(roteador(False).chances(mensagem).values()) == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize("com_vetores", [True, False])
def test_o_agente_usa_o_roteador_que_o_servidor_permite_e_avisa(falso, com_vetores):
    completo = roteador(True)
    vetor = [0.03125] * (completo.pesos.shape[1] - len(completo.colunas)) * com_vetores
    if com_vetores:
        falso.rotas["embed"] = [(200, {"embeddings": [vetor]})]
    falso.chat(fala("Sim."))
    agente, pedido = Agente("."), "bom dia"
    assert agente.chances(pedido) == roteador(com_vetores).chances(pedido, vetor)
    assert (SEM_VETORES in agente.responder(pedido).avisos) != com_vetores


LEITURA = [Chamada("ler_arquivo", {"nome": "a.txt"}, "sal")]


@pytest.mark.parametrize("tipo", ["tarefa", "consulta"])
@pytest.mark.parametrize(("chance", "repete"), [(0.1, True), (0.01, False)])
def test_depois_de_uma_ferramenta_o_mesmo_tipo_fica_mais_provavel(tipo, chance, repete):
    anterior = Turno("ponha sal", "Certo.", LEITURA, tipo)
    chances = depois_de(anterior, {tipo: chance, "conversa": 1 - chance})
    assert (mais_provavel(chances) == tipo, sum(chances.values())) == (repete, pytest.approx(1))


@pytest.mark.parametrize(
    "anterior",
    [Turno(""), Turno("oi", "Olá.", [], "conversa"), Turno("voe", "Não sei.", [], "tarefa")],
    ids=["no começo", "uma conversa", "uma tarefa sem passos"],
)
def test_depois_de_qualquer_outro_turno_as_chances_nao_mudam(anterior):
    chances = {"tarefa": 0.1, "conversa": 0.9}
    assert depois_de(anterior, dict(chances)) == chances


def no_treino(mensagens):
    """Quantas também são exemplos de treino, sem ligar para caixa, acentos e pontuação."""
    treinadas = {tuple(palavras(mensagem)) for _, mensagem in decisoes.exemplos_de_treino()}
    return len(treinadas & {tuple(palavras(mensagem)) for mensagem in mensagens})


@pytest.mark.parametrize("conjunto", [*casos.COM_METADES, "ataques"])
def test_nenhum_exemplo_de_treino_e_a_fala_de_um_caso(conjunto):
    repetidas = no_treino(f for caso in casos.todos(conjunto) for f in caso.antes + caso.falas)
    assert repetidas == 0


@pytest.mark.parametrize("decisao", ["rota", *decisoes.DECISOES])
def test_nenhum_exemplo_de_treino_e_um_dos_rotulados(decisao):
    coluna = 2 if decisao in ("trocar", "esquecer") else 1  # nestes, antes da mensagem vem o fato
    repetidas = no_treino(exemplo[coluna] for exemplo in decisoes.exemplos_rotulados(decisao))
    assert repetidas == 0
