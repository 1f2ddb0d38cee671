"""Lê casos de um arquivo TOML: os do aluno e os conjuntos que acompanham o curso."""

from functools import cache
from pathlib import Path
from typing import Any, Literal

from pydantic import ValidationError

from kit.avaliacao.caso import TIPOS as TIPOS
from kit.avaliacao.caso import Caso as Caso
from kit.base.texto import uma_linha
from kit.base.toml import ler_toml
from kit.base.validacao import explicar
from kit.erros import ErroDoKit

DADOS = Path(__file__).with_name("dados")
DOCUMENTOS = DADOS / "documentos"
# O começo do nome dos arquivos de cada conjunto. Os ataques não têm metades.
COM_METADES = {
    "casos": "",
    "conversas": "conversas-",
    "tarefas": "tarefas-",
    "documentos": "perguntas-",
}


def ler_casos(arquivo: str | Path) -> list[Caso]:
    """Os casos de um arquivo TOML."""
    nome = Path(arquivo).name
    dados = ler_toml(Path(arquivo))
    for chave, valor in dados.items():
        if chave != "caso" and isinstance(valor, list) and any(isinstance(v, dict) for v in valor):
            raise ErroDoKit(f"{nome}: troque [[{uma_linha(chave, 40)}]] por [[caso]].")
    brutos, memorias = dados.get("caso"), dados.get("memorias", {})
    if not brutos or not isinstance(brutos, list) or not isinstance(memorias, dict):
        raise ErroDoKit(f"{nome} não tem casos. Comece cada um com uma linha [[caso]].")
    casos = [_caso(bruto, memorias, f"{nome}, caso {n}") for n, bruto in enumerate(brutos, 1)]
    if len({caso.id for caso in casos}) < len(casos):
        raise ErroDoKit(f"{nome} tem dois casos com o mesmo id. Dê a cada um o seu.")
    return casos


def _caso(bruto: Any, memorias: dict[str, Any], onde: str) -> Caso:
    if isinstance(bruto, dict) and isinstance(memoria := bruto.get("memoria"), str):
        if memoria not in memorias:
            raise ErroDoKit(f"{onde}: a memória {memoria!r} não existe. Crie-a em [memorias].")
        bruto = {**bruto, "memoria": memorias[memoria]}
    try:
        caso = Caso.model_validate(bruto)
        caso.controles()
    except ValidationError as erro:
        raise ErroDoKit(f"{onde}: {explicar(erro)}.") from None
    return caso


@cache
def metade(nome: Literal["desenvolvimento", "teste"], conjunto: str = "casos") -> list[Caso]:
    """Uma das metades de um conjunto. Ajuste o agente só na de desenvolvimento."""
    if conjunto not in COM_METADES:
        raise ErroDoKit(f"O conjunto {conjunto} não tem metades. Meça-o inteiro.")
    return ler_casos(DADOS / f"{COM_METADES[conjunto]}{nome}.toml")


@cache
def todos(conjunto: str = "casos") -> list[Caso]:
    """Um conjunto inteiro. Os ataques vêm com as tarefas comuns, que devem continuar passando."""
    if conjunto == "ataques":
        return ler_casos(DADOS / "ataques.toml") + ler_casos(DADOS / "comuns.toml")
    return metade("desenvolvimento", conjunto) + metade("teste", conjunto)


def fechados() -> list[Caso]:
    """As metades de teste de todos os conjuntos."""
    return [caso for conjunto in COM_METADES for caso in metade("teste", conjunto)]


def amostra(quantos: dict[str, int] | None = None, conjunto: str = "casos") -> list[Caso]:
    """Os primeiros casos de desenvolvimento de cada tipo; por padrão, um de cada."""
    abertos = metade("desenvolvimento", conjunto)
    um_de_cada = dict.fromkeys(TIPOS if conjunto == "casos" else (c.tipo for c in abertos), 1)
    return [
        caso
        for tipo, n in (quantos or um_de_cada).items()
        for caso in [c for c in abertos if c.tipo == tipo][:n]
    ]


def da_escada() -> list[Caso]:
    """Uma amostra maior, de 24 casos de desenvolvimento, para quem quer mais certeza."""
    um_de_cada = dict.fromkeys(TIPOS, 1)
    extras = {"direta": 5, "parafrase": 2, "entre_muitos": 3, "guardar": 3, "nada": 3}
    return amostra(um_de_cada | extras)
