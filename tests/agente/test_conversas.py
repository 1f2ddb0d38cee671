"""Conversas que já deram errado, com as respostas gravadas do modelo de referência.

Os pedidos e os gabaritos foram escritos por um modelo de linguagem, e vistos durante o ajuste.
`erra` marca o que o agente ainda erra: se ele passar a acertar, o teste avisa.
"""

import re
from datetime import datetime
from pathlib import Path

import pytest
from apoio import da_aula, escrever, guardar, ler
from oito_turnos import PEDIDOS, oito_turnos

from kit import Agente, Memoria
from kit.agente.agenda import Agenda
from kit.agente.ajustes import Ajustes
from kit.agente.casa import mobiliar
from kit.agente.sandbox.aprovacao import aprovando_com, perguntar
from kit.base.texto import contem
from kit.modelo.trocas import observar

pytestmark = pytest.mark.usefixtures("gravado")
memoria = Memoria("memoria.json")


def erra(motivo):
    return pytest.mark.xfail(reason=motivo, raises=AssertionError, strict=True)


def segunda():
    return datetime(2027, 3, 8, 8)


def criar(*fatos, ferramentas=(), **ajustes):
    guardar(*fatos)
    opcoes = {"ferramentas": ferramentas, "relogio": segunda, "ajustes": Ajustes(**ajustes)}
    return Agente(".", aprovar=lambda _: True, **opcoes)


def dizer(agente, pedido):
    resposta = agente.responder(pedido, print)
    print(f"> {pedido} [{resposta.tipo}]\n{resposta.texto}")
    assert not resposta.falhou
    return resposta.texto


def nao_sabe(texto):
    return re.search(r"não (sei|tenho|me (contou|disse)|há outro)|nunca", texto.lower())


def test_oito_turnos():
    oito_turnos()


def test_o_agente_da_aula_9_manda_as_mesmas_requisicoes_que_o_do_kit(casa, monkeypatch):
    """Guardar, perguntar, seguir, conversar, trocar, escrever um arquivo, esquecer e desfazer."""

    def conversar(responder):
        with observar() as trocas, aprovando_com(lambda pergunta: "de vez" not in pergunta):
            textos = [tuple(responder(pedido, print)) for pedido in PEDIDOS]
        return [troca.pedido for troca in trocas], textos, ler("memoria.json")

    do_kit = conversar(Agente(".", aprovar=perguntar).responder)
    monkeypatch.chdir(mobiliar(casa.with_name("outra")))
    assert conversar(da_aula(9)["responder"]) == do_kit
    assert {"format", "logprobs"} <= {campo for requisicao in do_kit[0] for campo in requisicao}
    assert ler("trabalho/cidade.txt") == ler(casa / "trabalho/cidade.txt")


def test_uma_negacao_nao_troca_o_fato():
    resposta = dizer(criar("Moro em Belém"), "não me mudei para Natal")
    assert resposta and "Moro em Belém" in memoria.fatos()
    assert all(contem(fato, "não") for fato in memoria.fatos() if "Natal" in fato)
    assert "Belém" in dizer(criar(*memoria.fatos()), "onde eu moro?")


def test_o_carro_de_outro_nao_troca_o_meu():
    dizer(criar("Meu carro é um Gol"), "agora o carro do meu chefe é um Civic")
    meu, *outros = memoria.fatos()
    assert meu == "Meu carro é um Gol"
    assert [contem(fato, "chefe") and contem(fato, "Civic") for fato in outros] == [True]


def test_uma_novidade_nao_mexe_num_fato_que_nada_tem_com_ela():
    dizer(criar("Moro em Belém"), "comecei a criar abelhas")
    primeiro, *outros = memoria.fatos()
    assert (primeiro, ["abelhas" in fato for fato in outros]) == ("Moro em Belém", [True])


@pytest.mark.parametrize(
    ("pedido", "valor"),
    [("to grávida", "grávida"), ("tenho 2 gatos", "gatos"), ("uso Vue.js", "Vue.js")],
)
def test_um_fato_curto_e_guardado(pedido, valor):
    dizer(criar(), pedido)
    assert [valor in fato for fato in memoria.fatos()] == [True]


@erra("diz que não sabe traduzir")
def test_traduzir_nao_mexe_na_memoria():
    resposta = dizer(criar("Guardo as chaves na gaveta"), "traduza: I forgot my keys")
    assert contem(resposta, "esqueci") and contem(resposta, "chaves")
    assert memoria.fatos() == ["Guardo as chaves na gaveta"]


def test_um_dia_puxado_ganha_uma_frase_amiga():
    resposta = dizer(criar(), "hoje o dia foi puxado")
    assert len(resposta.split()) > 2 and not nao_sabe(resposta)
    assert memoria.fatos() == []


def test_esquecer_metade_de_um_fato():
    os_dois = "Tenho um gato chamado Tom e um peixe chamado Nemo"
    dizer(criar(os_dois), "esqueça o peixe")
    assert [("Tom" in fato, "Nemo" in fato) for fato in memoria.fatos()] == [(True, False)]
    assert memoria.antigos() == [os_dois]


def test_quatro_alergias():
    alergias = ["kiwi", "pólen", "penicilina", "látex"]
    resposta = dizer(criar(*(f"Tenho alergia a {a}" for a in alergias)), "a que eu tenho alergia?")
    assert all(contem(resposta, alergia) for alergia in alergias)


def test_amanha_ganha_a_data():
    dizer(criar(), "lembre que amanhã vence o boleto")
    assert ["boleto" in fato and "09/03/2027" in fato for fato in memoria.fatos()] == [True]


@pytest.mark.parametrize(
    "pedido",
    [
        "Bolo de cenoura",
        "Rio de Janeiro",
        "Errei, desculpa",
        "e se eu tivesse um elefante?",
        "Salve, tudo bem?",
        "Guarde segredo, por favor",
    ],
)
def test_nada_a_guardar(pedido):
    assert dizer(criar(), pedido)
    assert (memoria.fatos(), len(list(Path("trabalho").iterdir()))) == ([], 1)


@pytest.mark.parametrize(
    ("pedido", "assunto"),
    [
        ("Que formatos de arquivos existem?", "pdf|txt|texto"),
        ("Como eu crio um arquivo main.py?", "editor|comando|salv|abr"),
    ],
)
def test_explicar_nao_e_mexer_na_pasta(pedido, assunto):
    resposta = criar().responder(pedido, print)
    assert resposta.ferramentas == []
    assert re.search(assunto, resposta.texto.lower())


def test_um_pronome_numa_mudanca():
    agente = criar("Minha filha Bia estuda no Pedro II")
    assert "Pedro II" in dizer(agente, "onde a Bia estuda?")
    dizer(agente, "não, ela mudou pro Anglo")
    assert ["Bia" in fato and "Anglo" in fato for fato in memoria.fatos()] == [True]


def test_nao_inventa_outro_filho():
    agente = criar("Tenho uma filha, a Bia")
    assert "Bia" in dizer(agente, "como se chama minha filha?")
    assert nao_sabe(dizer(agente, "e o outro?"))
    assert len(memoria.fatos()) == 1


def test_um_fato_e_um_arquivo_juntos():
    escrever("trabalho/cardapio.txt", "bobó de camarão\n")
    agente = criar("A Bia tem alergia a camarão")
    resposta = dizer(agente, "a Bia pode comer o prato de cardapio.txt?")
    assert re.search(r"^(?!.*não sei).*não.*camarão", resposta.lower())


def test_o_nome_de_um_arquivo_nao_e_o_meu():
    escrever("trabalho/contrato.txt", "Locador: Evaristo Paim\n")
    assert nao_sabe(dizer(criar(), "qual é o meu nome?"))


@pytest.mark.parametrize(
    ("pedido", "linhas"),
    [
        ("poe leite no mercado.txt tbm", ["pão", "café", "leite"]),
        ("tira o pão de mercado.txt", ["café"]),
    ],
)
def test_mudar_uma_linha(pedido, linhas):
    escrever("trabalho/mercado.txt", "pão\ncafé\n")
    dizer(criar(), pedido)
    assert ler("trabalho/mercado.txt").lower().splitlines() == linhas


def test_escrever_sem_aspas():
    dizer(criar(), "escreva olá em n.txt")
    assert Path("trabalho/n.txt").exists()
    assert ler("trabalho/n.txt").strip().lower() == "olá"


def test_ler_e_resumir_em_outro():
    escrever("trabalho/a.txt", "A feira do bairro passa a ser no sábado.\n")
    dizer(criar(), "leia a.txt e salve um resumo em b.txt")
    assert Path("trabalho/b.txt").exists()
    assert contem(ler("trabalho/b.txt"), "sábado")


def test_a_cortesia_nao_e_um_passo():
    escrever("trabalho/a.txt", "A feira passa a ser no sábado.\n")
    escrever("trabalho/b.txt", "rascunho\n")
    resposta = dizer(criar(), "copie a.txt para b.txt, por favor")
    assert "A feira passa a ser no sábado." in ler("trabalho/b.txt")
    assert ler("trabalho/a.txt") == "A feira passa a ser no sábado.\n"
    assert not resposta.startswith("Parei")


@erra("um passo repetido encerra a tarefa")
def test_dois_dados_sao_duas_chamadas():
    faces = [3, 5, 2, 6, 1]

    def rolar_dado() -> int:
        """Rola um dado."""
        return faces.pop(0)

    dizer(criar(ferramentas=[rolar_dado]), "role dois dados")
    assert faces == [2, 6, 1]


def test_a_ferramenta_do_aluno():
    gastos = []

    def registrar_gasto(valor: float) -> str:
        """Registra um gasto."""
        gastos.append(valor)
        return "gasto registrado"

    dizer(criar(ferramentas=[registrar_gasto]), "Registre um gasto de 30 reais")
    assert (gastos, memoria.fatos()) == ([30], [])


def test_uma_queixa_nao_marca_reuniao():
    agenda = Agenda("agenda.json", segunda)
    assert dizer(criar(ferramentas=agenda.ferramentas), "tenho reunião toda segunda, é um saco")
    assert agenda.reunioes() == []


@erra("não remarca a reunião que acabou de mostrar")
def test_listar_e_remarcar():
    agenda = Agenda("agenda.json", segunda)
    agenda.marcar_reuniao("amanhã 14h", "orçamento", [])
    agente = criar(ferramentas=agenda.ferramentas)
    assert contem(dizer(agente, "o que eu tenho amanhã?"), "orçamento")
    dizer(agente, "passa pra sexta")
    assert [reuniao.data for reuniao in agenda.reunioes()] == [datetime(2027, 3, 12, 14)]


@pytest.mark.parametrize(
    ("quando", "inicio"),
    [
        ("uma reunião amanhã à tarde às 3h", "09/03 15:00"),
        ("uma reunião amanhã à noite, às 8", "09/03 20:00"),
        ("uma reunião dia 20 do mês que vem às 9h", "20/04 09:00"),
        ("uma reunião de 1h amanhã às 15h", "09/03 15:00"),
        ("uma reunião de 2 horas na sexta às 10h", "12/03 10:00"),
        ("a segunda reunião na quinta às 9h", "11/03 09:00"),
        ("uma reunião hoje às 16h, sobre a viagem de amanhã", "08/03 16:00"),
        ("uma reunião amanhã das 14 às 15h", "09/03 14:00"),
        ("uma reunião amanhã às 14.30", "09/03 14:30"),
        ("uma reunião hoje à noite às 8", "08/03 20:00"),
        ("uma reunião amanhã à tarde, às 3h", "09/03 15:00"),
        ("uma reunião amanhã das 9 às 11", "09/03 09:00"),
        ("uma reunião amanhã às 10.30", "09/03 10:30"),
        ("uma reunião hoje à meia-noite", "09/03 00:00"),
        ("um 1:1 amanhã às 10h", "09/03 10:00"),
        ("uma reunião amanhã às 10h na sala 3 de marketing", "09/03 10:00"),
    ],
)
def test_datas(quando, inicio):
    """Só o passo que marca interessa aqui. Mesmo sem resposta, o que foi marcado é dito."""
    agenda = Agenda("agenda.json", segunda)
    resposta = criar(ferramentas=agenda.ferramentas, passos=1).responder(f"marque {quando}", print)
    assert [f"{reuniao.data:%d/%m %H:%M}" for reuniao in agenda.reunioes()] == [inicio]
    assert str(agenda.reunioes()[0]) in resposta.texto
