import json
import os
import random
import subprocess
import sys
import time
from pathlib import Path

import pytest
from apoio import guardar
from hypothesis import given
from hypothesis import strategies as st

from kit import ErroDoKit, Memoria, Pasta, Recusa, ler_texto
from kit.agente.memoria.arquivo import essencia
from kit.base import disco

DOIS = ["Meu time é o Grêmio", "Moro em São João"]
TEXTO = json.dumps(DOIS, ensure_ascii=False, indent=2)
CODIFICACOES = ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-32"]
ARQUIVO, memoria = Path("memoria.json"), Memoria("memoria.json")
ESCRITOR = """
import sys, kit
for n in range(int(sys.argv[2])):
    print(kit.Memoria("memoria.json").lembrar(f"fato {sys.argv[1]}-{n}"), flush=True)
"""


@pytest.mark.parametrize("codificacao", CODIFICACOES)
@pytest.mark.parametrize(
    "texto", [TEXTO, TEXTO.replace("\n", "\r\n"), TEXTO.replace("\n]", ",\n]")]
)
def test_abre_do_jeito_que_salvaram(texto, codificacao):
    ARQUIVO.write_bytes(texto.encode(codificacao))
    assert memoria.fatos() == DOIS
    memoria.lembrar("Toco violão")
    assert json.loads(ARQUIVO.read_bytes().decode()) == [*DOIS, "Toco violão"]
    assert "violão".encode() in ARQUIVO.read_bytes()


@pytest.mark.parametrize("codificacao", CODIFICACOES)
def test_o_mesmo_decodificador_serve_a_instrucoes_e_arquivos(codificacao):
    Path("trabalho/a.txt").write_bytes("Ação – “já”".encode(codificacao))
    assert ler_texto("trabalho/a.txt") == Pasta("trabalho").ler("a.txt") == "Ação – “já”"


def test_espacos_copiados_da_web():
    ARQUIVO.write_text(TEXTO.replace(" ", "\xa0"), encoding="utf-8")
    assert memoria.fatos() == DOIS


@pytest.mark.parametrize("conteudo", [b"", b"\n \r\n", b"\xef\xbb\xbf", b"\xff\xfe", b"[]"])
def test_vazia(conteudo):
    ARQUIVO.write_bytes(conteudo)
    assert memoria.fatos() == []


@pytest.mark.parametrize(
    ("conteudo", "mensagem"),
    [
        ('"Grêmio"'.encode(), "linha 1: .*lista"),
        ('{"time": "Grêmio"}'.encode(), "linha 1: .*lista"),
        ("[“Grêmio”]".encode(), "linha 1: .*aspas retas"),
        (b'["um", "do', "linha 1: .*termina antes"),
        (b'[\n"um"\n"dois"\n]', "linha 3: falta uma vírgula"),
        (b'[\n"um,\n"dois"]', "linha 2: falta fechar"),
        (b'["C:\\Users"]', "linha 1: .*barra invertida"),
        (b'["um", 42]', "item 2: .*entre aspas"),
        (b'["\\ud800"]', "item 1"),
        (TEXTO.encode("utf-16-le"), "UTF-16 sem a marca .*UTF-8"),
        (b"[" * 200_000, "colchetes"),
        (b"\x89PNG\x00\x01", "não é um arquivo de texto"),
    ],
    ids=range(12),
)
def test_o_que_nao_se_entende_e_explicado_e_fica_intacto(conteudo, mensagem):
    ARQUIVO.write_bytes(conteudo)
    for usar in (memoria.fatos, lambda: memoria.lembrar("x y"), lambda: memoria.esquecer("um")):
        with pytest.raises(ErroDoKit, match=f"memoria.json.*{mensagem}"):
            usar()
    assert ARQUIVO.read_bytes() == conteudo


def test_cem_mil_fatos_cabem_e_um_arquivo_gigante_nem_e_lido():
    guardar(*(f"fato número {n}" for n in range(100_001)))
    memoria.lembrar("mais um")
    assert len(memoria.fatos()) == 100_002
    os.truncate(ARQUIVO, disco.LIMITE + 1)
    with pytest.raises(ErroDoKit, match="64 MB"):
        memoria.fatos()


def test_repetidos_entram_uma_vez_e_diferentes_nunca_se_substituem():
    for fato in ["Moro em Itu", " moro  em ITU. ", "Moro\nem Itu", "Moro em Jaú", "avô", "avó"]:
        assert memoria.lembrar(fato).startswith("guardado: ")
    assert memoria.fatos() == ["Moro em Itu", "Moro em Jaú", "avô", "avó"]


@pytest.mark.parametrize("fato", ["", " . ", None, 42, ["x"], "x" * 501, "\ud800"], ids=range(7))
def test_fatos_recusados(fato):
    with pytest.raises(Recusa):
        memoria.lembrar(fato)
    assert not ARQUIVO.exists()


def test_esquecer_so_apaga_quando_um_unico_fato_combina():
    guardar("Gosto de banana", "A Ana é médica", "A Ana mora em Itu")
    assert "“A Ana é médica”; “A Ana mora em Itu”" in memoria.esquecer("ana")
    assert memoria.esquecer("nana").startswith("nada esquecido")
    assert memoria.esquecer("MEDICA") == "esquecido: A Ana é médica"
    assert memoria.fatos() == ["Gosto de banana", "A Ana mora em Itu"]


def test_esquecer_tira_de_todos_os_arquivos(casa):
    memoria.lembrar("Moro em Itu")
    memoria.atualizar("Moro em Itu", "Moro em Jaú")
    memoria.lembrar("Moro em Itu")
    memoria.indice.guardar({"Moro em Itu": b"vetor-de-Itu"})
    memoria.esquecer("Itu")
    assert [
        arquivo.name for arquivo in casa.glob("memoria*") if b"Itu" in arquivo.read_bytes()
    ] == []


def test_um_fato_trocado_pode_voltar():
    memoria.lembrar("Moro em Itu")
    memoria.atualizar("Moro em Itu", "Moro em Jaú")
    assert (memoria.fatos(), memoria.antigos()) == (["Moro em Jaú"], ["Moro em Itu"])
    memoria.restaurar("Moro em Itu")
    assert (memoria.fatos(), memoria.antigos()) == (["Moro em Jaú", "Moro em Itu"], [])


def test_sem_o_disco_confirmar_nao_ha_guardado(monkeypatch):
    def disco_cheio(_):
        raise OSError(28, "No space left on device")

    memoria.lembrar("Moro em Itu")
    monkeypatch.setattr(os, "fsync", disco_cheio)
    with pytest.raises(ErroDoKit, match="espaço em disco"):
        memoria.lembrar("Toco gaita")
    assert memoria.fatos() == ["Moro em Itu"]


def escritor(nome, quantos):
    comando = [sys.executable, "-c", ESCRITOR, str(nome), str(quantos)]
    return subprocess.Popen(comando, stdout=subprocess.PIPE, text=True)


def test_oito_processos_nao_perdem_nada():
    for processo in [escritor(n, 25) for n in range(8)]:
        processo.communicate()
    assert set(memoria.fatos()) == {f"fato {p}-{n}" for p in range(8) for n in range(25)}


def test_morrer_no_meio_da_escrita_nao_perde_fato_confirmado():
    guardar(*(f"antigo {n}" for n in range(3000)))
    confirmados, sorteio = set(memoria.fatos()), random.Random(5)
    for rodada in range(40):
        processo = escritor(rodada, 10_000)
        primeira = processo.stdout.readline()
        time.sleep(sorteio.random() / 30)
        processo.kill()
        linhas = (primeira + processo.stdout.read()).split("\n")[:-1]
        processo.wait()
        confirmados |= {linha.removeprefix("guardado: ") for linha in linhas}
        assert linhas
        assert confirmados <= set(memoria.fatos())


@given(st.lists(st.text(max_size=30), max_size=6))
def test_tudo_o_que_foi_confirmado_esta_la_uma_vez_e_numa_linha(textos):
    ARQUIVO.unlink(missing_ok=True)
    for texto in textos:
        try:
            confirmado = memoria.lembrar(texto).removeprefix("guardado: ")
        except Recusa:
            continue
        confirmado = confirmado.removesuffix(" (já estava na memória)")
        assert list(map(essencia, memoria.fatos())).count(essencia(confirmado)) == 1
    assert all(len(fato.splitlines()) == 1 for fato in memoria.fatos())


@given(st.binary(max_size=8), st.integers(0, len(TEXTO)), st.integers(0, 5))
def test_um_arquivo_estragado_ou_e_lido_ou_fica_intacto(lixo, lugar, apagados):
    conteudo = TEXTO.encode()[:lugar] + lixo + TEXTO.encode()[lugar + apagados :]
    ARQUIVO.write_bytes(conteudo)
    try:
        antes = memoria.fatos()
    except ErroDoKit:
        with pytest.raises(ErroDoKit):
            memoria.lembrar("Toco gaita")
        assert ARQUIVO.read_bytes() == conteudo
    else:
        memoria.lembrar("Toco gaita")
        assert memoria.fatos() == [*antes, "Toco gaita"]
