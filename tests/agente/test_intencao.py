import pytest

from kit.agente import intencao
from kit.agente.ditado import fato_ditado
from kit.agente.perguntas import e_pergunta
from kit.agente.plano import Plano, planejar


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
        ("duplica notas.txt como b.txt", Plano(["notas.txt"], "b.txt")),
        ("escreva um poema em b.txt", Plano([], "b.txt", tarefa="Escreva um poema.")),
        (
            "resuma notas.txt em b.txt",
            Plano(["notas.txt"], "b.txt", tarefa="resuma notas.txt em b.txt"),
        ),
    ],
)
def test_planos(pedido, plano):
    assert planejar(pedido, ["notas.txt", "lição 1.txt"]) == plano
