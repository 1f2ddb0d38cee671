"""Lê o que um nome do kit oferece. Serve para a versão de hoje e para as já publicadas."""

import argparse
import ast
import inspect
import re
import sys
import textwrap
from contextlib import suppress
from functools import cache
from importlib import import_module
from unittest import mock

COMANDOS = {"agente": "kit.agente.terminal", "curso": "kit.curso.comando"}
VALOR = "valor"  # o que não se chama: uma constante, um atributo, um módulo
EXISTE = "existe"  # só o nome foi prometido
ATRIBUTO = object()  # só existe numa instância


class Reticencias:
    def __repr__(self):
        return "..."


def importar(modulo, nome):
    """O mesmo que `from modulo import nome`."""
    return getattr(__import__(modulo, fromlist=[nome]), nome)


def e_do_kit(objeto):
    return inspect.isclass(objeto) and objeto.__module__.partition(".")[0] == "kit"


@cache
def membros(classe):
    """Os métodos e atributos públicos que o kit dá à classe, inclusive os criados em `self`."""
    nomes = set()
    for base in filter(e_do_kit, classe.__mro__):
        nomes |= {*vars(base), *inspect.get_annotations(base)}
        for no in ast.walk(ast.parse(textwrap.dedent(inspect.getsource(base)))):
            atribuido = isinstance(no, ast.Attribute) and isinstance(no.ctx, ast.Store)
            if atribuido and ast.unparse(no.value) == "self":
                nomes.add(no.attr)
    return sorted(nome for nome in nomes if not nome.startswith("_"))


def membro(dono, nome):
    """Um método vem como quem o chama o vê: sem o `self`."""
    if not inspect.isclass(dono):
        return getattr(dono, nome)
    if nome not in membros(dono) and not hasattr(dono, nome):
        raise AttributeError(f"{dono.__name__} não tem {nome}")
    estatico = inspect.getattr_static(dono, nome, None)
    if inspect.isfunction(estatico):
        return estatico.__get__(ATRIBUTO)
    return getattr(dono, nome, ATRIBUTO)


def classe_devolvida(funcao):
    """A classe do kit que a anotação da função diz que ela devolve, se há uma."""
    if not (inspect.isfunction(funcao) or inspect.ismethod(funcao)):
        return None
    anotacao = inspect.signature(funcao).return_annotation
    if isinstance(anotacao, str):
        anotacao = _resolver(funcao.__module__, anotacao)
    return anotacao if e_do_kit(anotacao) else None


def _resolver(modulo, nome):
    """Uma anotação entre aspas pode citar um nome importado só sob TYPE_CHECKING."""
    for no in ast.walk(ast.parse(inspect.getsource(sys.modules[modulo]))):
        if isinstance(no, ast.ImportFrom) and nome in [apelido.name for apelido in no.names]:
            return importar(no.module, nome)
    return getattr(sys.modules[modulo], nome, None)


def seguir(modulo, caminho):
    """O objeto no fim de um caminho como `Agente.responder().texto`."""
    primeiro, *passos = re.findall(r"\w+|\(\)", caminho)
    objeto = importar(modulo, primeiro)
    for passo in passos:
        objeto = classe_devolvida(objeto) if passo == "()" else membro(objeto, passo)
    return objeto


def assinatura(objeto):
    """Os parâmetros, sem anotações e com `...` no lugar de cada valor padrão."""
    if not callable(objeto):
        return VALOR
    try:
        parametros = inspect.signature(objeto).parameters.values()
    except ValueError:  # uma exceção sem `__init__` próprio
        return "(*args)"
    simples = [
        p.replace(annotation=p.empty, default=p.empty if p.default is p.empty else Reticencias())
        for p in parametros
    ]
    return str(inspect.Signature(simples))


@cache
def leitor_do(comando):
    """O `ArgumentParser` do comando, apanhado quando ele vai mostrar a ajuda."""
    with (
        mock.patch.object(argparse.ArgumentParser, "print_help", autospec=True) as ajuda,
        mock.patch.object(sys, "argv", [comando, "--help"]),
        suppress(SystemExit),
    ):
        import_module(COMANDOS[comando]).main()
    return ajuda.call_args.args[0]
