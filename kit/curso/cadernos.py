"""Lê, escreve e executa notebooks, e diz o que eles relataram."""

import os
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import v4

from kit.base import disco
from kit.base.texto import MB, ler_texto, uma_linha
from kit.erros import ErroDoKit

Caderno = Any  # o nbformat devolve dicionários com acesso por atributo
WIDGET = "application/vnd.jupyter.widget-view+json"


def ler(arquivo: Path) -> Caderno:
    if not arquivo.exists():
        raise ErroDoKit(f"Falta o notebook {arquivo.name}. Use `curso restaurar`.")
    return de_texto(ler_texto(arquivo, 64 * MB), arquivo.name)


def de_texto(conteudo: str, nome: str) -> Caderno:
    try:
        caderno = nbformat.convert(nbformat.reader.reads(conteudo), 4)
        fontes = [celula.cell_type and celula.get("source") for celula in caderno.cells]
    except Exception:  # um JSON estragado falha de muitos jeitos dentro do nbformat
        raise ErroDoKit(f"{nome} não é um notebook válido. Use `curso restaurar`.") from None
    for numero, fonte in enumerate(fontes, start=1):
        if not isinstance(fonte, str):
            raise ErroDoKit(
                f"Em {nome}, a célula {numero} não tem `source`. Use `curso restaurar`."
            )
    return caderno


def salvar(caderno: Caderno, arquivo: Path) -> None:
    disco.gravar(arquivo, nbformat.writes(caderno) + "\n")


def novo(celulas: list[Caderno], **dados: object) -> Caderno:
    for numero, celula in enumerate(celulas):
        celula.id = f"celula-{numero}"  # sem sorteio, o mesmo conteúdo dá o mesmo arquivo
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return v4.new_notebook(cells=celulas, metadata={"kernelspec": kernel, **dados})


def texto(markdown: str) -> Caderno:
    return v4.new_markdown_cell(markdown)


def codigo(python: str, *marcas: str) -> Caderno:
    return v4.new_code_cell(python, metadata={"tags": list(marcas)})


def com_a_marca(caderno: Caderno, marca: str) -> list[Caderno]:
    return [celula for celula in caderno.cells if marca in celula.metadata.get("tags", [])]


def executar(arquivo: Path, limite: float, **variaveis: str) -> tuple[Caderno, str]:
    """O notebook com saídas novas e, se ele não chegou ao fim, o motivo. Erros não o param."""
    for _ in range(2):
        # O kernel não sobe se outro programa pegar antes uma das portas sorteadas para ele.
        with suppress(RuntimeError):
            return _executar(arquivo, limite, variaveis)
    raise ErroDoKit("O kernel do Jupyter não subiu. Confira a instalação e rode de novo.")


def _executar(arquivo: Path, limite: float, variaveis: dict[str, str]) -> tuple[Caderno, str]:
    caderno, prazo = ler(arquivo), time.monotonic() + limite
    for celula in caderno.cells:
        if celula.cell_type == "code":
            celula.outputs = []
    cliente = NotebookClient(
        caderno,
        kernel_name="python3",
        allow_errors=True,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        shutdown_kernel="graceful",
        timeout_func=lambda _: max(1, round(prazo - time.monotonic())),
        resources={"metadata": {"path": str(arquivo.parent)}},
    )
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"  # o kernel deste ambiente, e não outro do usuário
    try:
        with open(os.devnull, "wb") as nada:
            cliente.execute(env={**os.environ, **variaveis}, stderr=nada)
    except (CellTimeoutError, DeadKernelError) as erro:
        # Sem número, como as seguintes, a célula que não terminou.
        com_codigo = [c for c in caderno.cells if c.cell_type == "code" and c.source.strip()]
        com_codigo[cliente.code_cells_executed - 1].execution_count = None
        morreu = isinstance(erro, DeadKernelError)
        return caderno, "o kernel morreu" if morreu else "passou do tempo limite"
    return caderno, ""


def so_os_retratos(caderno: Caderno) -> None:
    """Um widget morre com o kernel, e viraria um erro ao reabrir. Fica só o retrato do painel."""
    for celula in caderno.get("cells", []):
        for dados in (saida.get("data", {}) for saida in celula.get("outputs", [])):
            if "text/html" in dados:
                dados.pop(WIDGET, None)


def antes_de_salvar(model: dict[str, Any], **_: object) -> None:
    """O JupyterLab chama esta função a cada arquivo que salva."""
    if model.get("type") == "notebook":
        so_os_retratos(model.get("content") or {})


def relatos(caderno: Caderno, campo: str) -> list[tuple[int, dict[str, Any]]]:
    """Os achados ou os exercícios que as células mostraram, com o número de cada célula."""
    achados = []
    for numero, celula in enumerate(caderno.cells, start=1):
        for saida in celula.get("outputs", []):
            with suppress(KeyError, TypeError):
                if campo in saida["metadata"]["curso"]:
                    achados.append((numero, saida["metadata"]["curso"]))
    return achados


def primeiro_erro(caderno: Caderno) -> str:
    for numero, celula in enumerate(caderno.cells, start=1):
        for saida in celula.get("outputs", []):
            if saida.output_type == "error" and "raises-exception" not in celula.metadata.get(
                "tags", []
            ):
                return uma_linha(f"célula {numero}: {saida.ename}: {saida.evalue}", 160)
    return ""
