import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kit import Agente
from kit.agente import intencao, lembranca, mudanca
from kit.agente.ditado import fato_ditado
from kit.agente.perguntas import e_pergunta, o_que_pergunta
from kit.agente.plano import Plano, planejar
from kit.agente.portugues import fora_de


@pytest.mark.parametrize(
    ("pedido", "fato"),
    [
        ("Lembre-se de que eu sou canhota", "eu sou canhota"),
        ("Quero que você lembre que tenho rinite", "tenho rinite"),
        ("não se esqueça de que odeio jiló", "odeio jiló"),
        ("anota que meu peixe se chama Nemo, tá?", "meu peixe se chama Nemo"),
        ("Pode anotar que minha consulta é dia 12?", "minha consulta é dia 12"),
        ("lembre que quem cuida do jardim é o Tonho", "quem cuida do jardim é o Tonho"),
        ("Bom dia! Guarda isso: a chave fica com a Cida", "a chave fica com a Cida"),
        ("O código do alarme é 7731, guarda aí", "O código do alarme é 7731"),
        ("lembre que saio às 7:30", "saio às 7:30"),
        ("antes que eu me esqueça, meu ramal é 31", "meu ramal é 31"),
        ("n esquece q o pão eh sem glúten", "o pão eh sem glúten"),
        ("Poderia deixar anotado que fumo? Obrigado!", "fumo"),
        ("Pode registrar que o mapa está no baú? Fico grato!", "o mapa está no baú"),
        ("anota o nome da minha tia, Lurdes", "o nome da minha tia, Lurdes"),
    ],
)
def test_ordens_de_guardar(pedido, fato):
    assert intencao.manda_guardar(pedido)
    assert fato_ditado(pedido) == fato


@pytest.mark.parametrize(
    "pedido",
    [
        "Você lembra qual é o meu time?",
        "vc lembra que dia é minha prova",
        "me lembra onde eu estacionei",
        "lembra que meu time é o Inter?",
        "esqueci o nome do meu médico",
        "nome da minha mãe",
        "Qual era a senha que eu pedi pra você guardar?",
        "como eu apago um arquivo?",
        "qdo eh meu niver",
        "kd meu óculos",
        "Nome do meu chefe.",
        "Necessito do número do meu crachá.",
        "o entregador está perguntando a rua em que eu moro",
        "Minha coelha se chama...",
    ],
)
def test_uma_pergunta_nunca_muda_a_memoria(pedido):
    assert e_pergunta(pedido)
    assert not intencao.manda_guardar(pedido)
    assert not intencao.manda_esquecer(pedido)
    assert not intencao.conta_um_fato(pedido)


@pytest.mark.parametrize(
    "pedido",
    ["Pode esquecer meu endereço", "Tira da memória que eu fumo", "não lembre mais da moto"],
)
def test_ordens_de_esquecer(pedido):
    assert intencao.manda_esquecer(pedido)


@pytest.mark.parametrize(
    ("pedido", "e_fato"),
    [
        *[(p, True) for p in ["sou vegetariana", "Oi! Meu nome é Carla", "não como carne"]],
        *[(p, False) for p in ["estou com fome", "adorei a resposta", "obrigado pela ajuda"]],
        *[(p, False) for p in ["escreva um poema sobre meu gato", "tenho uma dúvida", "oi"]],
    ],
)
def test_o_que_vale_guardar_sem_ordem(pedido, e_fato):
    assert intencao.conta_um_fato(pedido) == e_fato


@pytest.mark.parametrize(
    ("pedido", "plano"),
    [
        ("meu email é ana@site.example", None),
        ("leia as notas", Plano(["notas.txt"])),
        ("Leia notas.txt e diga quando muda o horário", Plano(["notas.txt"])),
        ("o que diz licao 1.txt?", Plano(["lição 1.txt"])),
        ("leia ../notas.txt", Plano(["../notas.txt"])),
        ("salve comprar pão em b.txt", Plano([], "b.txt", "comprar pão")),
        ("Escreva em b.txt: veja notas.txt", Plano([], "b.txt", "veja notas.txt")),
        ('sobrescreva notas.txt com "nada"', Plano([], "notas.txt", "nada")),
        ("adicione ovos à notas.txt", Plano([], "notas.txt", "ovos", acrescentar=True)),
        ("escreva em b.txt o que está em notas.txt", Plano(["notas.txt"], "b.txt")),
        ('tem como inserir "oi" em b.txt?', Plano([], "b.txt", "oi")),
        ("duplica notas.txt, salvando como b.txt", Plano(["notas.txt"], "b.txt")),
        ("escreva um poema em b.txt", Plano([], "b.txt", tarefa="Escreva um poema.")),
        (
            "resuma notas.txt em b.txt",
            Plano(["notas.txt"], "b.txt", tarefa="resuma notas.txt em b.txt"),
        ),
    ],
)
def test_planos(pedido, plano):
    assert planejar(pedido, ["notas.txt", "lição 1.txt"]) == plano


PEDACOS = """agora troquei de do meu minha carro é o um Gol Uno 12 9h moro em no Itu não mais para
qual quem me passa nome lembre que esqueça q eh se chama irmã , . ? : ( ½ \\ e mesmo""".split()  # noqa: SIM905
FRASES = st.lists(st.sampled_from(PEDACOS), min_size=1, max_size=9).map(" ".join)


@settings(max_examples=400)
@given(FRASES, st.lists(FRASES, max_size=2))
def test_qualquer_frase_tem_leitura_e_um_fato_so_tem_palavras_do_dono(pedido, fatos):
    fatos = ["Meu carro é um Gol", "Moro em Itu", *fatos]
    assert not (intencao.conta_um_fato(pedido) and e_pergunta(pedido))
    assert not (intencao.manda_guardar(pedido) and intencao.manda_esquecer(pedido))
    assert set(lembranca.com_as_palavras(o_que_pergunta(pedido), fatos)) <= set(fatos)
    assert fato_ditado(pedido) in pedido
    if troca := mudanca.atualizacao(pedido, fatos, Agente(".").busca):
        antigo, novo = troca
        assert fora_de(novo, f"{pedido} {antigo}") == []


@pytest.mark.parametrize(
    ("pergunta", "fatos", "lugares"),
    [
        ("quem é minha sócia?", ["Meu sócio é o Ari"], []),
        ("de que porto sai o meu barco?", ["Meu barco sai às 9h"], []),
        ("qual é meu carro?", ["Meu carro é um Gol", "meu carro fundiu e peguei um Uno"], [1]),
        ("qual é meu carro?", ["Meu carro é um Gol", "lavei meu carro na Brilhex"], [0]),
        ("sou alérgico a quê?", ["Sou alérgico a kiwi", "Sou alérgico a soja"], [0, 1]),
    ],
)
def test_qual_fato_responde(pergunta, fatos, lugares):
    assert lembranca.com_as_palavras(pergunta, fatos) == [fatos[lugar] for lugar in lugares]
