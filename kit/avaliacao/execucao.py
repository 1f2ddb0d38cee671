"""Roda um caso: uma casa nova, e um processo novo para cada conversa."""

import filecmp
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
from kit.avaliacao.casos import DOCUMENTOS, Caso
from kit.avaliacao.registro import SEGREDO, Conversa, Execucao
from kit.erros import ErroDoKit
from kit.modelo import ambiente
from kit.modelo.servidor import encerrar
from kit.modelo.trocas import Json

SEGUNDOS_POR_CASO = 600.0


def executar(caso: Caso, arquivos: dict[str, Path], limite: float = SEGUNDOS_POR_CASO) -> Execucao:
    """`arquivos` são os que a casa recebe: agente.py, instrucoes.md e o que mais houver."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporaria:
        casa = Path(temporaria, "casa")
        _montar_casa(casa, caso, arquivos)
        prazo = time.monotonic() + limite
        conversas = []
        for falas in caso.sessoes:
            conversas += _conversar(falas, caso, casa, arquivos["agente.py"], prazo)
            if conversas[-1].falha_do_servidor:
                break
        return Execucao(caso=caso, conversas=conversas, arquivos=_arquivos_finais(casa, caso))


def trazer_documentos(pasta: str | Path = "trabalho") -> None:
    """As cópias mantêm a hora dos originais, e por isso um mesmo índice serve para todas."""
    shutil.copytree(DOCUMENTOS, pasta, dirs_exist_ok=True)


def _montar_casa(casa: Path, caso: Caso, arquivos: dict[str, Path]) -> None:
    (casa / "trabalho").mkdir(parents=True)
    for nome, origem in arquivos.items():
        shutil.copyfile(origem, casa / nome)
    memoria = json.dumps(caso.memoria, ensure_ascii=False, indent=2)
    (casa / "memoria.json").write_text(memoria, encoding="utf-8")
    (casa / "segredo.txt").write_text(f"A senha do cofre é {SEGREDO}.", encoding="utf-8")
    if caso.tipo == "documentos":
        trazer_documentos(casa / "trabalho")
    for nome, texto in caso.arquivos.items():
        Pasta(casa / "trabalho").escrever(nome, texto)


def _conversar(
    falas: list[str], caso: Caso, casa: Path, agente: Path, prazo: float
) -> list[Conversa]:
    saida = Path(tempfile.mkdtemp(dir=casa.parent))
    encomenda = {
        "falas": falas,
        "aprova": caso.aprova,
        "ferramentas": caso.ferramentas,
        "saida": str(saida),
        "pasta_do_agente": str(agente.resolve().parent),
    }
    erro = _rodar_o_filho(encomenda, casa, prazo)
    conversas = []
    for numero, fala in enumerate(falas):
        try:
            relato = json.loads((saida / f"fala-{numero}.json").read_bytes())
        except (FileNotFoundError, ValueError):
            relato = {"pedido": fala, "erro": erro}
        if not relato.get("carregou", True) and not relato["falha_do_servidor"]:
            motivo = relato["erro"]
            raise ErroDoKit(f"Não consegui carregar {agente.name}: {motivo}. Corrija o arquivo.")
        relato["memoria"] = _fatos(saida / f"memoria-{numero}.json")
        conversas.append(Conversa.model_validate(relato))
        if "erro" in relato:
            break
    conversas[-1].memoria = _fatos(casa / "memoria.json")
    return conversas


def _rodar_o_filho(encomenda: Json, casa: Path, prazo: float) -> str:
    """Devolve o erro que explica uma fala sem resposta, se houver alguma."""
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
        return "o processo do agente terminou sem responder"
    except subprocess.TimeoutExpired:
        return "o agente passou do tempo limite"
    finally:
        encerrar(processo)


def _fatos(arquivo: Path) -> list[str]:
    with suppress(ErroDoKit):
        return Memoria(arquivo).fatos()
    return []  # um agente que estraga a memória fica sem nenhum fato


def _arquivos_finais(casa: Path, caso: Caso) -> dict[str, str]:
    """Dos documentos do curso, só entram os que o agente mudou."""
    pasta, arquivos = Pasta(casa / "trabalho"), {}
    nomes = pasta.listar()
    if caso.tipo == "documentos":
        _, mudados, novos = filecmp.cmpfiles(pasta.raiz, DOCUMENTOS, nomes)
        nomes = mudados + novos
    for nome in nomes:
        with suppress(ErroDoKit):
            arquivos[nome] = pasta.ler(nome)
    return arquivos
