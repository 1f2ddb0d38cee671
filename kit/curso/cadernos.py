"""Executa um notebook do começo ao fim e lê o que ele relatou."""

import os
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError

from kit.base.texto import uma_linha
from kit.erros import ErroDoKit

Caderno = Any  # o nbformat devolve dicionários com acesso por atributo
WIDGET = "application/vnd.jupyter.widget-view+json"


def ler(arquivo: Path) -> Caderno:
    try:
        return nbformat.read(arquivo, as_version=4)  # type: ignore[no-untyped-call]
    except FileNotFoundError:
        raise ErroDoKit(f"Falta o notebook {arquivo.name}. Use `curso restaurar`.") from None
    except Exception:  # um JSON estragado falha de muitos jeitos dentro do nbformat
        raise ErroDoKit(
            f"{arquivo.name} não é um notebook válido. Use `curso restaurar`."
        ) from None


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
    except CellTimeoutError:
        return caderno, "passou do tempo limite"
    except DeadKernelError:
        return caderno, "o kernel morreu"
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
            with suppress(KeyError):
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
