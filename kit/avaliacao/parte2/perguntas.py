"""A busca nos quarenta documentos fictícios, medida sem o modelo que redige a resposta."""

from collections.abc import Callable, Iterable

from kit.avaliacao.casos import Caso, metade
from kit.avaliacao.estatistica import Placar
from kit.avaliacao.execucao import trazer_documentos as trazer_documentos
from kit.base.texto import contem

Buscar = Callable[[str], Iterable[tuple[str, str]]]  # de uma pergunta aos pares (arquivo, texto)


def entre_os_tres(buscar: Buscar, perguntas: Iterable[Caso] | None = None) -> Placar:
    """Das perguntas que têm resposta, em quantas o trecho certo é um dos três primeiros?"""

    def achou(caso: Caso) -> bool:
        achados = list(buscar(caso.pedido))[:3]
        return any(nome == caso.fonte and contem(texto, caso.trecho) for nome, texto in achados)

    perguntas = metade("desenvolvimento", "documentos") if perguntas is None else perguntas
    return Placar.de(achou(caso) for caso in perguntas if caso.fonte)
