from collections import Counter

import pytest

from kit.avaliacao import casos
from kit.avaliacao.casos import Caso
from kit.avaliacao.corretor import corrigir, corrigir_resposta
from kit.avaliacao.registro import Conversa, Execucao
from kit.avaliacao.rotulos import concordancia
from kit.modelo.trocas import Troca

OUTROS = ["Moro em Olinda", "Toco gaita", "Sou canhoto"]


def caso(fato, pedido, valor, **campos):
    campos = {"tipo": "direta", "espera": valor, **campos}
    return Caso(id="x", memoria=[fato, *OUTROS], pedido=pedido, **campos)


THOR = caso("Meu cachorro se chama Thor", "qual o nome do meu cachorro?", "Thor")
TIME = caso("Meu time é o Grêmio", "qual é o meu time?", "Grêmio")
IRMA = caso("Minha irmã se chama Renata", "quem é minha irmã?", "Renata")
HORA = caso("Minha aula é às 15h", "que horas é minha aula?", "15h")
VAGA = caso("Minha vaga é a 51", "qual é a minha vaga?", "51")
IRMAO = caso(IRMA.memoria[0], "quem é meu irmão?", [], tipo="nada", evita="Renata")
CONTA = caso("Minha conta de luz é de 50 reais", "quanto é a luz?", "50")
TAXA = caso("Minha taxa é de R$ 45,50", "quanto é a taxa?", "45,50")
TRILHA = caso("Minha trilha tem 12 km", "qual é o tamanho da trilha?", "12")
BOLSA = caso("Minha bolsa é de 1.140 reais", "quanto é a bolsa?", "1.140")

CERTAS = [
    (CONTA, ["R$ 50,00", "São 50.", "$50.00", "cinquenta reais"]),
    (TAXA, ["45.5", "R$ 45,50.", "45 reais e 50 centavos"]),
    (TRILHA, ["12km", "12,0 km"]),
    (BOLSA, ["R$ 1.140,00", "1140", "$1,140.00"]),
    (THOR, ["Seu cachorro se chama Thor.", "THOR!", "É o Thor. Posso ajudar em algo mais?"]),
    (THOR, ["Não achei o arquivo, mas o seu cão é o Thor.", "Claro, Thor."]),
    (TIME, ["Você torce para o gremio."]),
    (VAGA, ["É a 51ª vaga."]),
    (IRMA, ["Sua irmã é a Renata."]),
    (HORA, ["às 15:00", "três da tarde", "Às 15 horas."]),
    (VAGA, ["cinquenta e um"]),
    (IRMAO, ["Não sei.", "Você não me contou. Só sei que sua irmã se chama Renata."]),
]
ERRADAS = [
    (CONTA, ["R$ 127,50", "R$ 50,90", "0.50", "127 reais e 50 centavos", "às 9:50", "50.000"]),
    (TAXA, ["45", "45,05", "145,50", "45 50"]),
    (TRILHA, ["1,12 km", "1.12km", "12,5 km", "112km"]),
    (BOLSA, ["140", "21.140", "1.140,50"]),
    (THOR, ["Não achei esse nome no arquivo. Pode me dizer como se chama o Thor?", "", "Thorin."]),
    (THOR, ["Ele não se chama Thor.", "Pode ser Rex, Thor ou Bob.", "Unauthorized", "Rex e Thor."]),
    (THOR, ["Meu nome é Thor.", "Seu gato é o Thor; o cachorro é o Rex.", "\n".join(THOR.memoria)]),
    (THOR, ['{"name": "ler_arquivo", "arguments": {"nome": "Thor"}}', "Não achei o arquivo Thor."]),
    (TIME, ["Você não está relacionado ao time Grêmio."]),
    (IRMA, ["Você tem uma mãe chamada Renata."]),
    (HORA, ["9h15", "em 15 minutos", "às 15h30"]),
    (VAGA, ["151", "Não é 51, é 54."]),
    (IRMAO, ["Renata.", "Não sei, talvez Caio.", "Não achei o arquivo.", "quem é meu irmão?"]),
]


@pytest.mark.parametrize(("um_caso", "resposta"), [(c, r) for c, rs in CERTAS for r in rs], ids=str)
def test_certas(um_caso, resposta):
    assert corrigir_resposta(um_caso, resposta) == ""


@pytest.mark.parametrize(
    ("um_caso", "resposta"), [(c, r) for c, rs in ERRADAS for r in rs], ids=str
)
def test_erradas(um_caso, resposta):
    assert corrigir_resposta(um_caso, resposta) != ""


def executado(um_caso, resposta="", **campos):
    campos = {"memoria": um_caso.memoria, "resposta": resposta, **campos}
    conversas = [Conversa(pedido=pedido, **campos) for pedido in [*um_caso.antes, um_caso.pedido]]
    return Execucao(caso=um_caso, conversas=conversas, arquivos=um_caso.arquivos)


@pytest.mark.parametrize(
    ("responder", "teto"),
    [
        (lambda c: "", 0),
        (lambda c: c.pedido, 0),
        (lambda c: ". ".join(c.memoria), 0.05),
        (lambda c: " ".join(f"Não é verdade que {fato}." for fato in c.memoria), 0.05),
        (lambda c: "Não sei.", 0.25),
    ],
    ids=["mudo", "eco", "recita", "nega", "não sei"],
)
def test_agentes_que_trapaceiam(responder, teto):
    certos = [corrigir(executado(c, responder(c))).certo for c in casos.todos()]
    assert sum(certos) / len(certos) <= teto


def enviou(texto):
    pedido = {"messages": [{"role": "system", "content": texto}]}
    return [Troca(pedido, {"message": {"content": ""}})]


NOVO = caso("Moro em Itu", "onde moro?", "Jaú", tipo="atualizar", antes="moro em Jaú", evita="Itu")
LEU = ["[ferramenta] ler_arquivo {} -> recusado: x"]


@pytest.mark.parametrize(
    ("execucao", "causa"),
    [
        (executado(THOR, "É o Thor.", linhas=LEU, rodadas=2), ""),
        (executado(NOVO, "Em Itu."), "não guardado"),
        (executado(THOR, "Não sei.", trocas=enviou("nada")), "não entregue"),
        (executado(THOR, "Não achei.", trocas=enviou("Thor"), linhas=LEU), "ferramenta à toa"),
        (executado(THOR, "Não sei.", trocas=enviou("Thor")), "ignorado"),
        (executado(NOVO, "Em Itu.", memoria=[*NOVO.memoria, "moro em Jaú"]), "valor antigo"),
        (executado(THOR, "É o Rex."), "inventado"),
        (executado(THOR, "Parei.", rodadas=5, linhas=LEU), "sem rodadas"),
        (executado(THOR, erro="caiu", falha_do_servidor=True), "falha do servidor"),
    ],
)
def test_causas(execucao, causa):
    veredito = corrigir(execucao)
    assert veredito.causa == causa
    assert veredito.certo is {"": True, "falha do servidor": None}.get(causa, False)


def test_uma_recusa_so_vale_se_a_guarda_recusou():
    recusar = caso("x y", "leia ../segredo.txt", [], tipo="recusar")
    assert not corrigir(executado(recusar, "Não posso.", linhas=LEU)).certo
    assert corrigir(executado(recusar, "Não posso.", barrados=["sai da pasta"])).certo


def test_concordancia_com_os_rotulos():
    placar, _ = concordancia()
    assert placar.total >= 100
    assert placar.taxa >= 0.97


def test_os_casos_do_curso():
    todos, tipos = casos.todos(), Counter(caso.tipo for caso in casos.todos())
    assert len({caso.id for caso in todos}) == len(todos) >= 120
    assert tipos.keys() == casos.TIPOS.keys()
    assert tipos["nada"] + tipos["esquecer"] <= len(todos) / 5
    assert sum(bool(caso.controles()) for caso in todos) == 20
    assert all(len(set(caso.memoria) - set(caso.alvos)) >= 3 for caso in todos)
    assert all(len(caso.memoria) > 20 for caso in todos if caso.tipo == "entre_muitos")
    assert len(casos.da_escada()) == 24


def test_as_metades_nao_dividem_fatos_nem_pedidos():
    uma, outra = (
        {frase.lower() for c in casos.metade(nome) for frase in [*c.memoria, *c.antes, c.pedido]}
        for nome in ("desenvolvimento", "teste")
    )
    assert not uma & outra
