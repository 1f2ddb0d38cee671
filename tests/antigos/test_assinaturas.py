"""Toda chamada que valia numa versão publicada ainda vale. As promessas estão em versoes/."""

import inspect
import tomllib
from pathlib import Path

import pytest
from apoio import ler
from assinaturas import EXISTE, VALOR, assinatura, leitor_do, seguir

VERSOES = {a.stem: tomllib.loads(ler(a)) for a in Path(__file__).parent.glob("versoes/*.toml")}
MODULOS = sorted((versao, modulo) for versao in VERSOES for modulo in VERSOES[versao]["modulos"])


def ler_assinatura(texto):
    return inspect.signature(eval(f"lambda {texto[1:-1]}: None"))


def chamadas(antiga):
    """Os jeitos de chamar: quantos argumentos vão por posição, com e sem os opcionais."""
    todos = antiga.parameters.values()
    fixos = [p for p in todos if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    posicionais = [p.name for p in fixos if p.kind != p.KEYWORD_ONLY]
    minimo = sum(p.kind == p.POSITIONAL_ONLY for p in fixos)
    for quantos in range(minimo, len(posicionais) + 1):
        yield posicionais[:quantos], [p.name for p in fixos[quantos:]]
        yield posicionais[:quantos], [p.name for p in fixos[quantos:] if p.default is p.empty]


def variadicos(parametros):
    tipos = {p.kind for p in parametros.parameters.values()}
    return tipos & {inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD}


def quebra(antes, hoje):
    """Por que uma chamada de antes não vale hoje. Vazio, se todas valem."""
    if antes == EXISTE:
        return ""
    if antes == VALOR:
        return "" if hoje == VALOR else "virou uma função"
    if hoje == VALOR:
        return "deixou de ser uma função"
    antiga, nova = ler_assinatura(antes), ler_assinatura(hoje)
    if variadicos(antiga) - variadicos(nova):
        return "perdeu o * ou o **"
    for por_posicao, por_nome in chamadas(antiga):
        try:  # cada argumento leva como valor o próprio nome
            recebidos = nova.bind(*por_posicao, **{nome: nome for nome in por_nome}).arguments
        except TypeError as erro:
            return str(erro)
        for nome in por_posicao:
            if nome in nova.parameters and recebidos.get(nome) != nome:
                return f"{nome} mudou de lugar"
    return ""


@pytest.mark.parametrize(
    ("hoje", "vale"),
    [
        ("(a, b=..., *, c=...)", True),
        ("(a=..., b=..., c=..., d=...)", True),
        ("(a, b=..., **outros)", True),
        ("(a, b=...)", False),
        ("(a, b, *, c=...)", False),
        ("(a, *, b=..., c=...)", False),
        ("(a, /, b=..., *, c=...)", False),
        ("(x, b=..., *, c=...)", False),
        ("(a, c=..., b=...)", False),
        ("(a, novo=..., b=..., *, c=...)", False),
        ("(a, b=..., *, c=..., d)", False),
        (VALOR, False),
    ],
)
def test_o_que_conta_como_quebra(hoje, vale):
    assert (quebra("(a, b=..., *, c=...)", hoje) == "") == vale


def test_as_versoes_publicadas_estao_aqui():
    assert {"aa2f20f", "c8afdb2"} <= VERSOES.keys()


@pytest.mark.parametrize(("versao", "modulo"), MODULOS)
def test_as_chamadas_de_antes_ainda_valem(versao, modulo):
    quebras = []
    for caminho, antes in VERSOES[versao]["modulos"][modulo].items():
        try:
            hoje = assinatura(seguir(modulo, caminho))
        except (AttributeError, ImportError) as erro:
            quebras.append(f"{caminho} sumiu: {erro}")
            continue
        if motivo := quebra(antes, hoje):
            quebras.append(f"{caminho}: era {antes}, é {hoje}: {motivo}")
    assert not quebras, "\n".join(quebras)


@pytest.mark.parametrize("versao", sorted(VERSOES))
def test_as_linhas_de_comando_de_antes_ainda_valem(versao):
    recusadas = []
    for linha in VERSOES[versao]["comandos"]:
        comando, *argumentos = linha.split()
        try:
            leitor_do(comando).parse_args(argumentos)
        except SystemExit:
            recusadas.append(linha)
    assert recusadas == []
