"""`curso medir`: da linha de comando ao motor de avaliação."""

import json
import sys
from argparse import Namespace
from pathlib import Path

from kit.agente import disco
from kit.avaliacao import casos, relato
from kit.avaliacao.formatos import medir_formatos, pedidos
from kit.avaliacao.medicao import Medicao, comparar
from kit.avaliacao.medidor import AGENTE_PRONTO, medir
from kit.erros import ErroDoKit
from kit.modelo.trocas import Json


def medir_pelo_terminal(opcoes: Namespace, casa: Path) -> int:
    if opcoes.formato:
        return _formatos(opcoes, casa)
    anterior = Medicao.abrir(opcoes.comparar) if opcoes.comparar else None
    agente = opcoes.agente or next(casa.glob("agente.py"), AGENTE_PRONTO)
    medicao = medir(
        agente,
        _casos(opcoes),
        controles=opcoes.completo or opcoes.casos is not None,
        nome=opcoes.nome or ("agente pronto" if agente == AGENTE_PRONTO else ""),
        casa=casa,
        limite=opcoes.limite,
    )
    objeto, texto = relato.em_json(medicao), relato.em_texto(medicao)
    if anterior:
        mudanca = comparar(anterior, medicao)
        objeto["comparacao"] = {
            "consertados": mudanca.consertados,
            "quebrados": mudanca.quebrados,
            "p": mudanca.p,
        }
        texto += f"\n\nContra {opcoes.comparar}: {mudanca}"
    print(_json(objeto) if opcoes.json else texto)
    if opcoes.salvar:
        medicao.salvar(opcoes.salvar)
    if opcoes.csv:
        relato.exportar_csv(medicao, opcoes.csv)
    if falhas := medicao.falhas_do_servidor:
        print(
            f"{len(falhas)} caso(s) ficaram fora da conta. {falhas[0].final.erro}", file=sys.stderr
        )
    return 1 if falhas else 0


def _formatos(opcoes: Namespace, casa: Path) -> int:
    for nome in ("agente", "metade", "casos", "comparar", "csv", "nome"):
        if getattr(opcoes, nome):
            raise ErroDoKit(f"--{nome} só vale para medir um agente. Tire essa opção ou --formato.")
    comparativo = medir_formatos(pedidos(opcoes.completo), casa)
    print(_json(comparativo.em_json()) if opcoes.json else comparativo)
    if opcoes.salvar:
        with disco.travado(opcoes.salvar):
            disco.gravar_json(opcoes.salvar, comparativo.em_json())
    return 0


def _casos(opcoes: Namespace) -> list[casos.Caso]:
    if opcoes.casos:
        return casos.ler_casos(opcoes.casos)
    if opcoes.metade:
        return casos.metade(opcoes.metade)
    return casos.todos() if opcoes.completo else casos.amostra()


def _json(objeto: Json) -> str:
    return json.dumps(objeto, indent=1, ensure_ascii=sys.stdout.encoding.lower() != "utf-8")
