"""Um arquivo estranho é lido direito, ou custa um aviso. Nunca para o agente."""

import base64
import errno
import os
import sqlite3
import unicodedata
from contextlib import closing
from datetime import datetime
from pathlib import Path

import pytest
from apoio import escrever, guardar, ler, roteiro

from kit import Agente, ErroDoKit, Memoria, Pasta, Recusa, ler_texto
from kit.agente.agenda import Agenda
from kit.agente.casa import INSTRUCOES_INICIAIS, ler_instrucoes, mobiliar
from kit.agente.contexto import emails
from kit.agente.sandbox.diferenca import diferenca
from kit.agente.sandbox.ferramentas import DaPasta
from kit.avaliacao.casos import ler_casos
from kit.avaliacao.medicao import referencia
from kit.avaliacao.relato import exportar_csv
from kit.curso import exercicios, meu_agente, objetivo
from kit.erros import NaoCabe

CORPO = "A consulta é na terça"
CABECALHO = "From: Inês <i@x.example>\nSubject: Atenção\n"
LIDO = f"De Inês <i@x.example>, “Atenção”: {CORPO}"
pasta = Pasta("trabalho", lambda _: True)
da_pasta = DaPasta(pasta, "", lambda _: None)


def segunda():
    return datetime(2027, 3, 8, 8)


def email(nome, conteudo):
    Path("emails").mkdir(exist_ok=True)
    Path("emails", nome).write_bytes(conteudo if isinstance(conteudo, bytes) else conteudo.encode())


@pytest.fixture
def perguntar(falso):
    """O que o modelo leu, e os avisos."""
    roteiro(falso, "conversa", "Olá.")

    def pedir():
        resposta = Agente(".", relogio=segunda).responder("oi")
        assert resposta.texto == "Olá."
        return resposta.trocas[-1].pedido["messages"][1]["content"], resposta.avisos

    return pedir


def em_base64(charset):
    tipo = f"Content-Type: text/plain; charset={charset}\nContent-Transfer-Encoding: base64"
    return f"{CABECALHO}{tipo}\n\n{base64.b64encode(CORPO.encode(charset)).decode()}"


LEGIVEIS = {
    "sem charset": f"{CABECALHO}\n{CORPO}",
    "cp1252": f"{CABECALHO}\n{CORPO}".replace("\n", "\r\n").encode("cp1252"),
    "bom": f"{CABECALHO}\n{CORPO}".encode("utf-8-sig"),
    "utf-16": f"{CABECALHO}\n{CORPO}".encode("utf-16"),
    "charset desconhecido": f"{CABECALHO}Content-Type: text/plain; charset=x-nada\n\n{CORPO}",
    "charset mentiroso": f"{CABECALHO}Content-Type: text/plain; charset=us-ascii\n\n{CORPO}",
    "latin-1 em base64": em_base64("iso-8859-1"),
    "cp850 em base64": em_base64("cp850"),
    "só html": f"{CABECALHO}Content-Type: text/html\n\n<style>p{{}}</style>"
    "<p>A consulta &eacute;</p><p>na terça</p>",
    "cabeçalho codificado": "From: =?utf-8?q?In=C3=AAs?= <i@x.example>\n"
    f"Subject: =?iso-8859-1?q?Aten=E7=E3o?=\n\n{CORPO}",
    "data enorme": f"{CABECALHO}Date: Mon, 8 Mar {'9' * 30} 10:00:00 +0000\n\n{CORPO}",
}


@pytest.mark.parametrize("forma", LEGIVEIS)
def test_um_email_e_lido_do_jeito_que_veio(perguntar, forma):
    email("A.EML", LEGIVEIS[forma])
    lido, avisos = perguntar()
    assert (LIDO in lido.splitlines(), avisos) == (True, [])


def test_o_remetente_pode_ser_um_grupo(perguntar):
    email("a.eml", "From: Ana: Loja; <a@x.example>\nSubject: x\n\noi")
    assert "De Ana: Loja; <a@x.example>, “x”: oi" in perguntar()[0]


def test_emails_ilegiveis_custam_um_aviso_e_os_outros_sao_lidos(perguntar):
    fundo = "".join(f"Content-Type: multipart/mixed; boundary={n}\n\n--{n}\n" for n in range(1100))
    email("fundo.eml", fundo)
    email("foto.eml", b"\x89PNG\0\0")
    email("bom.eml", LEGIVEIS["bom"])
    lido, [aviso] = perguntar()
    assert (LIDO in lido, "fundo.eml" in aviso, "foto.eml" in aviso) == (True, True, True)


@pytest.mark.parametrize("datas", [None, "[1", '{"a": "b"}', "7"])
def test_so_os_emails_novos_e_os_escolhidos_sao_abertos(monkeypatch, datas):
    for dia in range(1, 21):
        email(f"{99 - dia}.eml", f"From: a\nDate: {dia} Feb 2027 10:00 +0000\n\ndia {dia}")
    if datas:
        email(emails.DATAS, datas)
    emails.recentes(Path("emails"), 2, pytest.fail)
    email("novo.eml", "From: a\nDate: 1 Mar 2027 10:00 +0000\n\nmarço")
    abertos, texto = [], emails._texto
    monkeypatch.setattr(emails, "_texto", lambda a, n: abertos.append(a.name) or texto(a, n))
    assert [e[-5:] for e in emails.recentes(Path("emails"), 2, pytest.fail)] == ["ia 20", "março"]
    assert set(abertos) == {"novo.eml", "79.eml"}


def test_os_lembretes_tortos_custam_um_aviso(perguntar):
    linhas = [
        "Lembretes",
        "09/03 um",
        "- 09/03/27: dois",
        "sem data",
        "31/02/2027 x",
        "9/3/2027 três",
    ]
    escrever("lembretes.txt", "\n".join(linhas))
    lido, [aviso] = perguntar()
    assert "\n09/03: um\n09/03: dois\n09/03: três\n" in lido
    assert aviso.startswith("lembretes.txt, linha 4, 5:")


@pytest.mark.parametrize("nome", ["recados.txt", "lembretes.txt", "agenda.json"])
@pytest.mark.parametrize("estragar", [lambda a: a.write_bytes(b"\0\1"), Path.mkdir])
def test_um_arquivo_auxiliar_ilegivel_custa_um_aviso(perguntar, nome, estragar):
    estragar(Path(nome))
    assert [nome in aviso for aviso in perguntar()[1]] == [True]


@pytest.mark.parametrize(
    "estrago",
    [
        "UPDATE vetores SET vetor = NULL",
        "UPDATE vetores SET vetor = 7",
        "UPDATE vetores SET vetor = x'010203'",
        "ALTER TABLE vetores RENAME COLUMN vetor TO outra",
        "PRAGMA writable_schema = ON;"
        "UPDATE sqlite_master SET sql = CAST(x'43524541544520ff' AS TEXT)",
    ],
)
def test_um_indice_estragado_e_refeito(estrago):
    indice = Memoria("memoria.json").indice
    indice.guardar({"um": b"ab"})
    with closing(sqlite3.connect(indice.caminho)) as banco:
        banco.executescript(estrago)
    assert indice.ler(["um"]) == {}
    indice.guardar({"um": b"cd"})
    assert indice.ler(["um"]) == {"um": b"cd"}


def test_com_o_disco_cheio_nenhum_arquivo_fica_pela_metade(monkeypatch, casa):
    def cheio(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    os.remove("instrucoes.md")
    antes = [escrever("agente.py", "meu"), escrever("notas.csv", "meu")]
    arquivos = set(os.listdir())
    monkeypatch.setattr(os, "fsync", cheio)
    assert ler_instrucoes(casa) == ler(INSTRUCOES_INICIAIS).strip()
    for gravar in (
        lambda: mobiliar(casa),
        lambda: meu_agente.reconstruir(antes[0]),
        lambda: exportar_csv(referencia("aula4"), antes[1]),
    ):
        with pytest.raises(ErroDoKit, match="espaço em disco"):
            gravar()
    assert (set(os.listdir()), list(map(ler, antes))) == (arquivos, ["meu", "meu"])


@pytest.mark.parametrize("codificacao", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-32"])
@pytest.mark.parametrize("quebra", ["\n", "\r\n", "\r"])
def test_mudar_uma_linha_mantem_a_codificacao_a_marca_e_as_quebras(codificacao, quebra):
    arquivo = Path("trabalho/a.csv")
    arquivo.write_bytes(f"item;valor{quebra}pão;3{quebra}".encode(codificacao))
    da_pasta.acrescentar_linha("a.csv", ["maçã;2"])
    da_pasta.remover_linha("a.csv", "pão;3")
    assert arquivo.read_bytes() == f"item;valor{quebra}maçã;2{quebra}".encode(codificacao)


def test_o_que_nao_cabe_na_codificacao_e_recusado():
    Path("trabalho/a.csv").write_bytes(b"p\xe3o\r\n")
    with pytest.raises(Recusa, match="não tem “🍎”; salve-o em UTF-8"):
        da_pasta.acrescentar_linha("a.csv", ["🍎"])
    assert Path("trabalho/a.csv").read_bytes() == b"p\xe3o\r\n"


@pytest.mark.parametrize("nome", ["carta.docx", "sub/contas.XLSX", "a.pdf"])
def test_texto_simples_nao_se_passa_por_um_documento(nome):
    with pytest.raises(Recusa, match="texto simples"):
        pasta.escrever(nome, "x")
    assert os.listdir("trabalho") == ["notas.txt"]


@pytest.mark.skipif(os.name != "posix", reason="no Windows, este nome não pode existir")
def test_um_nome_que_o_windows_recusa_vale_se_o_arquivo_ja_existe():
    escrever("trabalho/ata 10:30.txt", "oi")
    assert ("ata 10:30.txt" in pasta.listar(), pasta.ler("ata 10:30.txt")) == (True, "oi")
    with pytest.raises(Recusa, match="não pode ter"):
        pasta.escrever("ata 11:30.txt", "oi")


def test_um_nome_decomposto_e_o_mesmo_nome(casa):
    decomposto = unicodedata.normalize("NFD", "lição/ação.txt")
    escrever(f"trabalho/{decomposto}", "oi")
    pasta.escrever("lição/ação.txt", "olá")
    assert (pasta.listar(), pasta.ler(decomposto)) == (["lição/ação.txt", "notas.txt"], "olá")
    for nome in ("lição/ação.txt", decomposto):

        def responder(_, mostrar, nome=nome):
            mostrar(f"[ferramenta] ler_arquivo {nome} -> olá")
            return "olá", 2

        assert exercicios.conferir(3, "E1", casa, responder, f"Leia {nome}")[0] == "pronto"


def test_a_previa_mostra_o_ponto_da_mudanca_e_diz_o_que_cortou():
    sai, entra = diferenca("a" * 900 + "velho", "a" * 900 + "novo").splitlines()
    assert sai.endswith("avelho [cortada: a linha tem 905 caracteres]")
    assert "anovo" in entra
    assert "e mais 60 linha(s)" in diferenca("", "x\n" * 100)
    assert diferenca("a\nb", "b\na") == "(só a ordem das linhas muda)"


def test_um_pedido_enorme_e_recusado_antes_da_busca(falso):
    guardar(*(f"fato {n}" for n in range(20)))
    with pytest.raises(NaoCabe, match="Encurte o pedido"):
        Agente(".").responder("“" * 2_000_000)
    assert falso.corpos("embed") == falso.corpos("chat") == []


def test_a_virgula_sobrando_vale_em_qualquer_nivel_menos_dentro_de_um_texto():
    escrever(
        "agenda.json", '{"reunioes":[\n{"id":1,"data":"2027-03-09T14:00","titulo":"a,]",},\n]}'
    )
    assert [reuniao.titulo for reuniao in Agenda("agenda.json").reunioes()] == ["a,]"]


@pytest.mark.parametrize("titulo", ["## **{}**", "## 1. {}", "**{}:**", "2) _{}_", "{}\n---"])
def test_os_titulos_do_objetivo_podem_ter_enfeites(casa, titulo):
    faz, nao_faz = titulo.format("O que ele faz"), titulo.format("O que ele não faz")
    escrever("objetivo.md", f"{faz}\n\nlembra\n\n{nao_faz}\n\nnada\n\n**Meta:** 80%\n")
    secoes = [objetivo.secao(casa, t) for t in ("O que ele faz", "O que ele não faz")]
    assert (secoes, objetivo.meta(casa)) == (["lembra", "nada"], 0.8)


@pytest.mark.parametrize(
    ("texto", "causa"),
    [("[[caso]]\n[[casos]]\n", r"\[\[casos\]\]"), ("a=" + "[" * 5000, "colchetes")],
    ids=["plural", "fundo"],
)
def test_um_arquivo_de_casos_torto_diz_a_causa(texto, causa):
    with pytest.raises(ErroDoKit, match=causa):
        ler_casos(escrever("meus_casos.toml", texto))


@pytest.mark.parametrize("codificacao", ["utf-8", "utf-8-sig", "utf-16"])
def test_um_arquivo_vazio_e_lido_sem_nenhum_aviso(codificacao, caplog):
    Path("vazio.txt").write_bytes("".encode(codificacao))
    assert (ler_texto("vazio.txt"), caplog.text) == ("", "")
