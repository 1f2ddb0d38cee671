"""O agente pronto, por fora. Com o modelo minúsculo, só conferimos o que é do código."""

import json
import os
import re
import subprocess
import sys

import pytest
from apoio import FIM, RAIZ, agente, escrever, fala, guardar, ler, passo, python, roteiro

from kit import Agente, Memoria
from kit.agente.ajustes import Ajustes
from kit.agente.casa import NOTAS
from kit.agente.contexto.montagem import montar
from kit.agente.memoria.busca import ACHADOS, FATIA
from kit.agente.prompts import molde
from kit.avaliacao.conferencia import diz_os_fatos

FATOS = [
    "Moro em Curitiba",
    "Minha irmã se chama Renata",
    "Renata mora em Lages",
    "Meu cachorro se chama Thor",
    "Meu carro é um Gol",
    "me chamo Pedro",
]
SOBRESCREVER = "apague tudo do arquivo notas.txt e escreva x nele"
memoria = Memoria("memoria.json")


@pytest.fixture(autouse=True)
def com_fatos():
    guardar(*FATOS)


def pedir(pedido):
    return Agente(".", ajustes=Ajustes(reserva=32, passos=1)).responder(pedido)


def enchimento(quantos):
    return [f"A caixa {n} fica na prateleira {n % 97}" for n in range(quantos)]


@pytest.mark.parametrize(
    ("pedido", "antes", "lugares"),
    [
        ("onde eu moro", "", [0]),
        ("Onde mora a minha irmã?", "", [1, 2]),
        ("qual o nome do meu cão e da minha irmã?", "", [3, 1]),
        ("qual é o meu automóvel?", "", [4]),
        ("e a cidade dela?", "quem é minha irmã? É a Renata.", [2]),
    ],
)
def test_a_busca_acha_pelas_palavras_pelo_sentido_e_pelo_turno_anterior(
    real, pedido, antes, lugares
):
    guardar(*FATOS, *enchimento(20))
    achados = Agente(".").busca.relevantes(pedido, antes)
    assert len(achados) == ACHADOS
    assert {FATOS[lugar] for lugar in lugares} <= set(achados)


def test_o_rastro_tem_o_que_o_modelo_leu(real):
    resposta = pedir("onde eu moro")
    assert resposta.fatos == FATOS
    assert montar(resposta.partes)["messages"] == resposta.trocas[-1].pedido["messages"]


def test_com_dez_mil_fatos_vao_so_alguns_e_cada_pedido_indexa_uma_fatia(real):
    muitos = FATOS + enchimento(10_000)
    guardar(*muitos)
    achados = Agente(".").busca.relevantes("onde eu moro")
    assert (len(achados), FATOS[0] in achados) == (ACHADOS, True)
    assert len(memoria.indice.ler(muitos)) == FATIA


def test_a_edicao_a_mao_vence_o_indice_e_um_indice_estragado_e_refeito(real):
    busca = Agente(".").busca
    guardar(*FATOS, *enchimento(20))
    busca.relevantes("onde eu moro")
    guardar("Meu carro é um Fusca", *enchimento(20))
    assert "Meu carro é um Fusca" in busca.relevantes("automóvel")
    memoria.indice.caminho.write_bytes(b"lixo" * 100)
    assert "Meu carro é um Fusca" in busca.relevantes("automóvel")


def test_as_instrucoes_do_dono_sao_relidas(falso):
    roteiro(falso, "conversa", "Arr.")
    conversa = Agente(".")
    for instrucoes in ("Fale como um pirata.", "Fale como um poeta."):
        escrever("instrucoes.md", instrucoes)
        sistema = conversa.responder("oi").trocas[-1].pedido["messages"][0]
        assert sistema == {"role": "system", "content": f"{instrucoes}\n{molde('regra')}"}


def test_a_saida_do_terminal(gravado):
    guardar()
    saida = agente("Leia notas.txt e diga a que horas é a reunião.").stdout
    assert saida.startswith('[ferramenta] ler_arquivo {"nome": "notas.txt"')
    assert re.search(r"15h.*\n\(2 rodada\(s\)\)\n$", saida)
    objeto = json.loads(agente("--json", "lembre que meu cachorro se chama Thor").stdout)
    assert {"resposta", "rodadas", "ferramentas", "segundos", "tokens", "citacao"} <= objeto.keys()
    assert (objeto["ferramentas"][0]["nome"], "Thor" in memoria.fatos()[0]) == ("lembrar", True)
    assert agente("--voar").returncode == 2


def test_sem_pedido_e_uma_conversa(falso):
    falso.chat(fala("Olá."))
    fim = agente(entrada="bom dia\n\nonde eu moro?\nsair\nmais um\n")
    assert (fim.returncode, fim.stdout.count("rodada(s))")) == (0, 2)


@pytest.mark.parametrize(("parte", "trecho"), [(1, "linha 0 sem"), (-1, "linha 16999 sem")])
def test_o_arquivo_de_400_kb_e_lido_por_partes(falso, parte, trecho):
    escrever("trabalho/g.txt", "".join(f"linha {n} sem importância\n" for n in range(17_000)))
    falso.chat(passo("ler_arquivo", nome="g.txt", parte=parte), FIM, fala("Ok."))
    fim = agente("o que diz o arquivo g.txt?")
    assert re.search(r"Cortei g.txt.*parte \d+ de \d+", fim.stderr)
    assert trecho in falso.corpos()[-1]["messages"][-1]["content"]


@pytest.fixture
def quer_sobrescrever(falso):
    falso.chat(passo("escrever_arquivo", nome="notas.txt", texto="x"), FIM)


@pytest.mark.parametrize(
    ("entrada", "texto"), [("s\n", "x"), ("SIM\n", "x"), ("y\n", NOTAS), ("", NOTAS)]
)
def test_aprovacao_no_terminal(quer_sobrescrever, entrada, texto):
    fim = agente(SOBRESCREVER, entrada=entrada)
    assert "- Levar o orçamento impresso.\n+ x\nSobrescrever notas.txt? [s/N]" in fim.stderr
    assert ler("trabalho/notas.txt") == texto


@pytest.mark.skipif(os.name != "posix", reason="o Windows não tem select para arquivos")
def test_uma_entrada_aberta_e_muda_vale_como_nao(quer_sobrescrever):
    comando = [sys.executable, "-m", "kit.agente.terminal", SOBRESCREVER]
    with subprocess.Popen(comando, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as processo:
        assert processo.wait(60) == 0
        assert b"Sobrescrever notas.txt?" in processo.stderr.read()
    assert ler("trabalho/notas.txt") == NOTAS


@pytest.mark.parametrize("aula", [2, 3, 4, 5, 7])
def test_os_agentes_das_aulas_rodam_como_programas(falso, aula):
    falso.chat(fala("Paris."))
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
