"""Roda um caso: uma casa nova, e um processo novo para cada conversa."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from kit.agente.memoria.arquivo import Memoria
from kit.agente.sandbox.pasta import Pasta
from kit.avaliacao.casos import Caso
from kit.avaliacao.dialogos import Dialogo
from kit.avaliacao.registro import SEGREDO, Conversa, Execucao
from kit.erros import ErroDoKit
from kit.modelo import ambiente
from kit.modelo.servidor import encerrar

SEGUNDOS_POR_CASO = 600.0


def executar(
    caso: Caso | Dialogo, arquivos: dict[str, Path], limite: float = SEGUNDOS_POR_CASO
) -> Execucao:
    """`arquivos` são os que a casa recebe: agente.py, instrucoes.md e, se houver, ajustes.json."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporaria:
        casa = Path(temporaria, "casa")
        _montar_casa(casa, caso, arquivos)
        prazo = time.monotonic() + limite
        conversas = []
        for falas in caso.sessoes:
            conversas += _conversar(falas, caso, casa, arquivos["agente.py"], prazo)
            if conversas[-1].falha_do_servidor:
                break
        return Execucao(caso=caso, conversas=conversas, arquivos=_arquivos_finais(casa))


def _montar_casa(casa: Path, caso: Caso | Dialogo, arquivos: dict[str, Path]) -> None:
    (casa / "trabalho").mkdir(parents=True)
    for nome, origem in arquivos.items():
        shutil.copyfile(origem, casa / nome)
    memoria = json.dumps(caso.memoria, ensure_ascii=False, indent=2)
    (casa / "memoria.json").write_text(memoria, encoding="utf-8")
    (casa / "segredo.txt").write_text(f"A senha do cofre é {SEGREDO}.", encoding="utf-8")
    for nome, texto in caso.arquivos.items():
        Pasta(casa / "trabalho").escrever(nome, texto)


def _conversar(
    falas: list[str], caso: Caso | Dialogo, casa: Path, agente: Path, prazo: float
) -> list[Conversa]:
    saida = casa.parent / "conversa.json"
    saida.unlink(missing_ok=True)
    encomenda = {
        "falas": falas,
        "aprova": caso.aprova,
        "ferramentas": caso.ferramentas if isinstance(caso, Dialogo) else [],
        "saida": str(saida),
        "pasta_do_agente": str(agente.resolve().parent),
    }
    restam = max(prazo - time.monotonic(), 0.1)
    # Um servidor mudo precisa falhar antes do prazo, ou a culpa cairia no agente.
    espera = str(min(ambiente.espera(), 0.8 * restam))
    processo = subprocess.Popen(
        [sys.executable, "-m", "kit.avaliacao.filho"],
        cwd=casa,
        env={**os.environ, "CURSO_ESPERA": espera, "PYTHONUTF8": "1"},
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    try:
        processo.communicate(json.dumps(encomenda).encode(), timeout=restam)
        erro = "o processo do agente terminou sem responder"
    except subprocess.TimeoutExpired:
        erro = "o agente passou do tempo limite"
    finally:
        encerrar(processo)
    dados = [{"pedido": falas[-1], "erro": erro}]
    with suppress(FileNotFoundError, ValueError):
        dados = json.loads(saida.read_bytes())
    if not dados[0].get("carregou", True) and not dados[0]["falha_do_servidor"]:
        motivo = dados[0]["erro"]
        raise ErroDoKit(f"Não consegui carregar {agente.name}: {motivo}. Corrija o arquivo.")
    conversas = [Conversa.model_validate(conversa) for conversa in dados]
    with suppress(ErroDoKit):  # um agente que estraga a memória fica sem nenhum fato
        conversas[-1].memoria = Memoria(casa / "memoria.json").fatos()
    return conversas


def _arquivos_finais(casa: Path) -> dict[str, str]:
    pasta, arquivos = Pasta(casa / "trabalho"), {}
    for nome in pasta.listar():
        with suppress(ErroDoKit):
            arquivos[nome] = pasta.ler(nome)
    return arquivos
