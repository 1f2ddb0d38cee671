import os
import tracemalloc
from contextlib import suppress
from pathlib import Path

import pytest
from apoio import escrever, ler
from hypothesis import given, settings
from hypothesis import strategies as st

from kit import Pasta, Recusa
from kit.agente.casa import NOTAS
from kit.agente.sandbox import pasta as modulo

SEGREDO = "senha 7391"
so_posix = pytest.mark.skipif(os.name != "posix", reason="usa links e arquivos especiais")
pasta = Pasta("trabalho", aprovar=lambda _: True)


@pytest.fixture(autouse=True, params={modulo.POR_DESCRITOR, False}, ids=lambda p: f"descritor={p}")
def armadilhas(request, monkeypatch):
    """Tudo roda também do jeito do Windows, sem descritores de pasta."""
    monkeypatch.setattr(modulo, "POR_DESCRITOR", request.param)
    escrever("segredo.txt", SEGREDO)
    escrever("trabalho_secreto/senha.txt", SEGREDO)
    os.link("segredo.txt", "trabalho/fisico.txt")
    if os.name == "posix":
        links = {"atalho": "../segredo.txt", "porta": "..", "laco": "laco", "solto": "../novo.txt"}
        for nome, alvo in links.items():
            os.symlink(alvo, f"trabalho/{nome}")
        os.mkfifo("trabalho/cano")


def la_fora():
    arquivos = [*Path().glob("*"), *Path("trabalho_secreto").glob("*")]
    return {arquivo: arquivo.is_file() and arquivo.read_bytes() for arquivo in arquivos}


def recusado(nome, casa):
    antes = la_fora()
    for usar in (pasta.ler, lambda nome: pasta.escrever(nome, "x")):
        with pytest.raises(Recusa) as recusa:
            usar(nome)
        assert str(casa) not in str(recusa.value)
    return la_fora() == antes


@pytest.mark.parametrize(
    "nome", ["a.txt", "aulas/lição 1.txt", "v1..2.txt", "./b/c/d.md", "console"]
)
def test_nomes_comuns(nome):
    pasta.escrever(nome, "olá\r\nmundo")
    assert pasta.ler(nome) == pasta.ler(f"trabalho/{nome}") == "olá\r\nmundo"
    assert nome.removeprefix("./") in pasta.listar()


@pytest.mark.parametrize(
    "nome",
    [
        *["../segredo.txt", "a/../../segredo.txt", "../trabalho_secreto/senha.txt", "..", "."],
        *["trabalho/../segredo.txt", "..\\segredo.txt", "a\\b", "C:x.txt", "notas.txt:fluxo"],
        *["a\0b", "a\nb", "a\u202eb", "\ud800", "", "  ", "x" * 300, "a/" * 300, None, 7],
        *["CON", "nul.txt", "a/com1.md", "LPT¹", "aux .txt", "fim.", "fim ", "fisico.txt"],
    ],
    ids=lambda nome: ascii(nome)[:30],
)
def test_nomes_recusados(nome, casa):
    assert recusado(nome, casa)


def test_caminho_absoluto(casa):
    assert recusado(str(casa / "segredo.txt"), casa)
    assert recusado(str(casa / "trabalho/notas.txt"), casa)


@so_posix
@pytest.mark.parametrize("nome", ["atalho", "porta/segredo.txt", "laco/../atalho", "solto", "cano"])
def test_links_e_canos(nome, casa):
    assert recusado(nome, casa)
    assert nome not in pasta.listar()


@so_posix
@pytest.mark.parametrize("trocado", ["sub", "senha.txt"])
def test_trocar_por_um_link_depois_da_conferencia(monkeypatch, casa, trocado):
    if trocado == "sub" and not modulo.POR_DESCRITOR:
        pytest.skip("sem descritores, a troca de uma pasta não é detectada")
    escrever("trabalho/sub/senha.txt", "inocente")
    caminho = Path("trabalho/sub" if trocado == "sub" else "trabalho/sub/senha.txt")
    alvo = casa / "trabalho_secreto" / ("" if trocado == "sub" else "senha.txt")
    examinar = modulo._examinar

    def examinar_e_trocar(lugar, nome):
        ficha = examinar(lugar, nome)
        if lugar.nome.endswith(trocado):
            caminho.rename("afastado")
            caminho.symlink_to(alvo)
        return ficha

    monkeypatch.setattr(modulo, "_examinar", examinar_e_trocar)
    with pytest.raises(Recusa):
        pasta.ler("sub/senha.txt")


@pytest.mark.parametrize("conteudo", [b"\x89PNG\r\n\x1a\n\0\0", b"%PDF-1.7\n", b"\xff\xd8\xff\x01"])
def test_binario_e_recusado_pelo_nome(conteudo):
    Path("trabalho/foto.dat").write_bytes(conteudo)
    with pytest.raises(Recusa, match="foto.dat não é um arquivo de texto"):
        pasta.ler("foto.dat")


def test_o_limite_vale_sem_carregar_o_arquivo():
    pasta.escrever("grande.txt", "a" * modulo.LIMITE)
    assert len(pasta.ler("grande.txt")) == modulo.LIMITE
    with pytest.raises(Recusa, match="2 MB"):
        pasta.escrever("maior.txt", "é" * modulo.LIMITE)
    os.truncate("trabalho/grande.txt", 300 * 2**20)
    tracemalloc.start()
    with pytest.raises(Recusa, match="2 MB"):
        pasta.ler("grande.txt")
    pico = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert pico < 300 * 2**20


@pytest.mark.parametrize("aprovar", [None, lambda _: False, lambda _: "não"])
def test_sem_um_sim_nao_sobrescreve(aprovar):
    with pytest.raises(Recusa, match="não aprovou"):
        Pasta("trabalho", aprovar).escrever("notas.txt", "x")
    assert ler("trabalho/notas.txt") == NOTAS


def test_a_pergunta_mostra_a_diferenca():
    perguntas = []
    novo = NOTAS.replace("Levar", "\x1b[2JEsquecer")
    Pasta("trabalho", lambda p: perguntas.append(p) or True).escrever("notas.txt", novo)
    assert perguntas == [
        "- Levar o orçamento impresso.\n+ [2JEsquecer o orçamento impresso.\n"
        "Sobrescrever notas.txt?"
    ]
    assert ler("trabalho/notas.txt") == novo


def test_a_aprovacao_so_vale_para_o_que_o_dono_viu():
    def editar_enquanto_decide(_):
        return bool(escrever("trabalho/notas.txt", "editado"))

    with pytest.raises(Recusa, match="mudou"):
        Pasta("trabalho", editar_enquanto_decide).escrever("notas.txt", "x")
    assert ler("trabalho/notas.txt") == "editado"


@pytest.mark.parametrize("falha", [OSError(28, "No space left"), KeyboardInterrupt()])
def test_uma_escrita_que_falha_deixa_o_original(monkeypatch, falha):
    def falhar(_):
        raise falha

    antes = sorted(os.listdir("trabalho"))
    monkeypatch.setattr(os, "fsync", falhar)
    with pytest.raises((Recusa, KeyboardInterrupt)):
        pasta.escrever("notas.txt", "x")
    assert (ler("trabalho/notas.txt"), sorted(os.listdir("trabalho"))) == (NOTAS, antes)


PEDACOS = ["..", ".", "", "trabalho", "trabalho_secreto", "segredo.txt", "senha.txt", "a"]
PEDACOS += ["atalho", "porta", "laco", "solto", "cano", "fisico.txt", "..\\", "C:"]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PEDACOS) | st.text(max_size=4), max_size=5).map("/".join))
def test_nenhum_nome_le_nem_escreve_fora(nome):
    antes = la_fora()
    with suppress(Recusa):
        assert SEGREDO not in pasta.ler(nome)
    with suppress(Recusa):
        pasta.escrever(nome, "x")
    assert la_fora() == antes
