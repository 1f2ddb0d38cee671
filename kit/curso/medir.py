"""`curso medir`: da linha de comando ao motor de avaliação."""

import sys
from argparse import Namespace
from pathlib import Path

from kit.avaliacao import casos, relato
from kit.avaliacao.formatos import medir_formatos, pedidos
from kit.avaliacao.medicao import Medicao, comparar
from kit.avaliacao.medidor import AGENTE_PRONTO, medir
from kit.base import disco
from kit.base.terminal import json_para_o_terminal
from kit.base.texto import inofensivo
from kit.erros import ErroDoKit
from kit.modelo import ambiente


def medir_pelo_terminal(opcoes: Namespace, casa: Path) -> int:
    if opcoes.formato:
        return _formatos(opcoes, casa)
    anterior = Medicao.abrir(opcoes.comparar) if opcoes.comparar else None
    agente = opcoes.agente or next(casa.glob("agente.py"), AGENTE_PRONTO)
    medicao, *outras = (
        medir(
            agente,
            conjunto,
            controles=opcoes.completo or opcoes.casos is not None,
            nome=opcoes.nome or ("agente pronto" if agente == AGENTE_PRONTO else ""),
            casa=casa,
            limite=opcoes.limite,
        )
        for conjunto in _conjuntos(opcoes)
    )
    medicao.conversas = next(iter(outras), None)
    objeto, texto = relato.em_json(medicao), relato.em_texto(medicao)
    if anterior:
        mudanca = comparar(anterior, medicao)
        objeto["comparacao"] = {
            "consertados": mudanca.consertados,
            "quebrados": mudanca.quebrados,
            "p": mudanca.p,
        }
        texto += f"\n\nContra {opcoes.comparar}: {mudanca}"
    print(json_para_o_terminal(objeto, 1) if opcoes.json else inofensivo(texto))
    if opcoes.salvar:
        medicao.salvar(opcoes.salvar)
    if opcoes.csv:
        relato.exportar_csv(medicao, opcoes.csv)
    if falhas := [falha for m in (medicao, *outras) for falha in m.falhas_do_servidor]:
        print(
            f"{len(falhas)} caso(s) ficaram fora da conta. {falhas[0].final.erro}", file=sys.stderr
        )
    return 1 if falhas else 0


def _formatos(opcoes: Namespace, casa: Path) -> int:
    for nome in ("agente", "metade", "conjunto", "casos", "comparar", "csv", "nome"):
        if getattr(opcoes, nome):
            raise ErroDoKit(f"--{nome} só vale para medir um agente. Tire essa opção ou --formato.")
    comparativo = medir_formatos(pedidos(opcoes.completo), casa)
    print(json_para_o_terminal(comparativo.em_json(), 1) if opcoes.json else comparativo)
    if opcoes.salvar:
        with disco.travado(opcoes.salvar):
            disco.gravar_json(opcoes.salvar, comparativo.em_json())
    return 0


def _conjuntos(opcoes: Namespace) -> list[list[casos.Caso]]:
    if opcoes.casos:
        return [casos.ler_casos(opcoes.casos)]
    if opcoes.conjunto:
        return [_escolher(opcoes.conjunto, opcoes)]
    # As aulas só gravam respostas para os casos.
    nomes = ["casos"] if ambiente.modo() == "gravado" else ["casos", "conversas"]
    return [_escolher(nome, opcoes) for nome in nomes]


def _escolher(conjunto: str, opcoes: Namespace) -> list[casos.Caso]:
    if opcoes.metade:
        return casos.metade(opcoes.metade, conjunto)
    if opcoes.completo or conjunto == "ataques":
        return casos.todos(conjunto)
    if conjunto in ("tarefas", "documentos"):  # têm um tipo só, e a amostra seria de um caso
        return casos.metade("desenvolvimento", conjunto)
    return casos.amostra(conjunto=conjunto)
