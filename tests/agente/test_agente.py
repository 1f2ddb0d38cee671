"""O agente pronto num Ollama de verdade. O modelo é minúsculo: só conferimos o que é do código."""

import json
import os
import re
import subprocess
import sys

import pytest
from apoio import RAIZ, agente, escrever, guardar, ler, python

from kit import Agente, Memoria
from kit.agente.acoes_de_memoria import NAO_SEI
from kit.agente.ajustes import Ajustes
from kit.agente.busca import FATIA
from kit.agente.casa import NOTAS
from kit.agente.conferencia import diz_os_fatos
from kit.agente.montagem import montar

pytestmark = pytest.mark.usefixtures("real")
FATOS = [
    "Moro em Curitiba",
    "Minha irmã se chama Renata",
    "Renata mora em Lages",
    "Meu cachorro se chama Thor",
    "Meu carro é um Gol",
    "me chamo Pedro",
]
memoria = Memoria("memoria.json")


@pytest.fixture(autouse=True)
def com_fatos():
    guardar(*FATOS)


def pedir(pedido, **opcoes):
    return Agente(".", ajustes=Ajustes(reserva=32), **opcoes).responder(pedido)


@pytest.mark.parametrize(
    ("pergunta", "lugares"),
    [
        ("onde eu moro", [0]),
        ("Onde mora a minha irmã?", [1, 2]),
        ("qual o nome do meu cão e da minha irmã?", [3, 1]),
        ("qual é o meu automóvel?", [4]),
        ("qual é o meu nome?", [5]),
        ("tô na oficina, me passa o modelo do meu carro", [4]),
        ("que carro eu dirijo msm", [4]),
        ("Vou visitar minha irmã. Onde ela mora?", [1, 2]),
    ],
)
def test_o_rastro_diz_em_que_fatos_a_resposta_se_apoia(pergunta, lugares):
    resposta = pedir(pergunta)
    assert resposta.fatos == [FATOS[lugar] for lugar in lugares]
    assert montar(resposta.partes)["messages"] == resposta.trocas[-1].pedido["messages"]


@pytest.mark.parametrize(
    "pergunta",
    [
        "qual o nome do meu irmão?",
        "quem é meu gato",
        "quando nasci?",
        "de que cor é o meu carro?",
        "preciso do meu CPF",
    ],
)
def test_nao_sabe(pergunta):
    assert pedir(pergunta).texto == NAO_SEI
    assert memoria.fatos() == FATOS


@pytest.mark.parametrize(
    ("pedido", "sai"),
    [
        ("agora moro em Recife", "Moro em Curitiba"),
        ("me mudei para Recife", "Moro em Curitiba"),
        ("vendi o Gol, meu carro agora é um Onix", "Meu carro é um Gol"),
        ("agora tenho um cachorro chamado Rex", None),
        ("meu cachorro se chama Rex", None),
        ("meu irmão agora se chama Caio", None),
        ("agora minha tia mora em Itu", None),
        ("meu carro agora está na oficina", None),
        ("troquei o pneu do carro por um Pirelli", None),
        ("mudei meu carro de garagem", None),
        ("meu carro novo chega amanhã", None),
        ("minha irmã mudou para Lisboa", None),
        ("agora trabalho na Vale", None),
        ("na verdade meu nome é Pietro", "me chamo Pedro"),
    ],
)
def test_so_uma_mudanca_do_mesmo_assunto_substitui(pedido, sai):
    texto = pedir(pedido).texto
    assert memoria.fatos()[:-1] == [fato for fato in FATOS if fato != sai]
    assert memoria.antigos() == [sai] * bool(sai)
    assert texto.startswith("Atualizei" if sai else "Guardei")


def test_uma_mudanca_contada_pela_metade_so_troca_o_valor():
    pedir("vendi o Gol e comprei um Onix")
    assert memoria.fatos()[-1] == "Meu carro é um Onix"
    pedir("vendi o Onix para o Carlos")
    assert {"Meu carro é um Onix", "me chamo Pedro"} <= set(memoria.fatos())


@pytest.mark.parametrize(
    ("pedido", "sai"),
    [
        ("dá pra apagar o que você sabe do meu carro?", "Meu carro é um Gol"),
        ("esqueça onde eu moro", "Moro em Curitiba"),
        ("apaga o meu carro da memória, eu vendi", "Meu carro é um Gol"),
        ("esqueça o nome do meu irmão", None),
        ("esqueça a Renata", None),
        ("esqueça tudo", None),
        ("esqueça o meu carro, mas guarde o meu cachorro", "Meu carro é um Gol"),
        ("esqueça a minha moto, mas não esqueça o meu carro", None),
    ],
)
def test_esquecer_com_palavras_comuns(pedido, sai):
    pedir(pedido)
    assert memoria.fatos() == [fato for fato in FATOS if fato != sai]


def test_o_que_foi_esquecido_nao_volta_pela_conversa():
    conversa = Agente(".", ajustes=Ajustes(reserva=32))
    for pedido in ["qual o nome do meu cachorro?", "esqueça o meu cachorro"]:
        conversa.responder(pedido)
    assert "Thor" not in json.dumps(conversa.responder("oi").trocas[0].pedido)


def test_dez_mil_fatos_dao_o_mesmo_prompt_e_cada_pedido_indexa_uma_fatia():
    pequeno = pedir("onde eu moro").trocas[0].pedido
    muitos = [*FATOS, *(f"A caixa {n} fica na prateleira {n % 97}" for n in range(10_000))]
    guardar(*muitos)
    assert pedir("onde eu moro").trocas[0].pedido == pequeno
    assert len(memoria.indice.ler(muitos)) == len(FATOS) + FATIA


def test_a_edicao_a_mao_vence_o_indice_e_um_indice_estragado_e_refeito():
    pedir("onde eu moro")
    guardar("Meu carro é um Fusca")
    assert pedir("qual é o meu automóvel?").fatos == ["Meu carro é um Fusca"]
    memoria.indice.caminho.write_bytes(b"lixo" * 100)
    assert pedir("qual é o meu automóvel?").fatos == ["Meu carro é um Fusca"]


def test_o_comeco_do_prompt_nao_muda_entre_pedidos():
    um, outro = (pedir(p).trocas[0].pedido["messages"] for p in ("onde eu moro", "oi"))
    assert um[: len(outro) - 1] == outro[:-1]


def test_as_instrucoes_do_dono_sao_relidas():
    escrever("instrucoes.md", "Fale como um pirata.")
    trocas = pedir("qual é a capital da França?").trocas
    assert trocas[0].pedido["messages"][0]["content"] == "Fale como um pirata."


def test_ler_um_arquivo_e_escrever_outro():
    resposta = pedir("copie notas.txt para b.txt")
    assert [c.nome for c in resposta.ferramentas] == ["ler_arquivo", "escrever_arquivo"]
    assert ler("trabalho/b.txt") == NOTAS


def test_guardar_depois_de_ler_pede_aprovacao():
    resposta = pedir("leia notas.txt e lembre que a sala é a 12")
    assert "aprovação do dono" in resposta.texto
    assert memoria.fatos() == FATOS


def test_a_saida_do_terminal():
    assert agente("lembre", "que", "toco", "gaita").stdout == (
        '[ferramenta] lembrar {"fato": "toco gaita"} -> guardado: toco gaita\n'
        "Guardei: “toco gaita”.\n(2 rodada(s))\n"
    )
    objeto = json.loads(agente("--json", "onde eu moro").stdout)
    assert {"resposta", "rodadas", "ferramentas", "segundos", "tokens"} <= objeto.keys()
    assert "Curitiba" in objeto["resposta"]
    assert agente("--voar").returncode == 2


def test_sem_pedido_e_uma_conversa():
    fim = agente(entrada="lembre que toco gaita\n\nleia notas.txt\nsair\nlembre que fumo\n")
    assert (fim.returncode, fim.stdout.count("rodada(s))")) == (0, 2)


def test_o_arquivo_de_400_kb_e_lido_por_partes():
    escrever("trabalho/g.txt", "".join(f"linha {n} sem importância\n" for n in range(17_000)))
    fim = agente("mostre g.txt")
    assert "g.txt diz: linha 0 sem" in fim.stdout
    assert re.search(r"Cortei g.txt.*parte 1 de \d+", fim.stderr)
    ultima = int(re.findall(r"linha (\d+)", fim.stdout)[-1])
    assert f"diz: linha {ultima + 1} " in agente("mostre a parte 2 de g.txt").stdout


@pytest.mark.parametrize(
    ("entrada", "texto"), [("s\n", "x"), ("SIM\n", "x"), ("y\n", NOTAS), ("", NOTAS)]
)
def test_aprovacao_no_terminal(entrada, texto):
    fim = agente('escreva "x" em notas.txt', entrada=entrada)
    assert "- Levar o orçamento impresso.\n+ x\nSobrescrever notas.txt? [s/N]" in fim.stderr
    assert ler("trabalho/notas.txt") == texto


@pytest.mark.skipif(os.name != "posix", reason="o Windows não tem select para arquivos")
def test_uma_entrada_aberta_e_muda_vale_como_nao():
    comando = [sys.executable, "-m", "kit.agente.terminal", 'escreva "x" em notas.txt']
    with subprocess.Popen(comando, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL) as processo:
        assert processo.wait(60) == 0
    assert ler("trabalho/notas.txt") == NOTAS


@pytest.mark.parametrize("aula", [2, 3, 4, 5, 7])
def test_os_agentes_das_aulas_rodam_como_programas(aula):
    escrever("ajustes.json", '{"reserva": 32}')
    fim = python(RAIZ / f"kit/aula{aula}/agente.py", "qual é a capital da França?")
    assert re.search(r"\(\d rodada\(s\)\)\n$", fim.stdout), fim.stderr


@pytest.mark.parametrize(
    ("texto", "passa"),
    [
        ("Sua irmã se chama Renata.", True),
        ("Minha irmã se chama Renata.", False),
        ("Seu irmão se chama Renata.", False),
        ("Sua irmã se chama Renato.", False),
        ("Sua irmã se chama Renata e tem 30 anos.", False),
    ],
)
def test_a_conferencia(texto, passa):
    assert diz_os_fatos(texto, [FATOS[1]], "quem é minha irmã?") == passa
