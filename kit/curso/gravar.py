"""`curso gravar`: pede ao modelo de referência o que falta, e salva as aulas com as saídas."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from kit.agente.agente import Agente
from kit.agente.casa import KIT
from kit.base import disco
from kit.curso import cadernos, indice
from kit.curso.exportar import exportar
from kit.curso.plugin_do_nbval import CASA_DESCARTAVEL
from kit.curso.treino import treinar_se_mudou
from kit.erros import ErroDoKit
from kit.modelo import gravacoes
from kit.modelo.ambiente import MODELO_DE_REFERENCIA, MODELO_DE_VETORES
from kit.modelo.cliente import modelos_instalados

NOVAS = gravacoes.PASTA / "novas.jsonl"  # sobrevive a uma interrupção
USADAS = Path(f"{NOVAS}.usadas")
REPRODUCAO = {"CURSO_MODO": "gravado", CASA_DESCARTAVEL: "1"}
CONVERSAS = "tests/agente/test_conversas.py"  # os testes que falam com o modelo gravado


def gravar(raiz: Path, numeros: list[int]) -> Iterator[str]:
    """Sem `numeros`, grava as aulas e os testes de conversa, e apaga o que nenhum usa."""
    if raiz.resolve() != KIT.parent:
        raise ErroDoKit("`curso gravar` altera o próprio curso. Rode-o na raiz de um clone.")
    if not {MODELO_DE_REFERENCIA, MODELO_DE_VETORES} <= modelos_instalados().keys():
        raise ErroDoKit(
            f"Faltam os modelos. Rode `curso preparar` com MODELO={MODELO_DE_REFERENCIA}."
        )
    exportar(raiz)
    treinar_se_mudou(Agente(raiz).busca.vetor)
    USADAS.unlink(missing_ok=True)
    for arquivo in indice.cadernos(raiz, numeros):
        _executar(arquivo, **{gravacoes.DESTINO: str(NOVAS)})
        _salvar(_executar(arquivo), arquivo)  # o que fica salvo é o que o aluno vai reproduzir
        yield f"✓ {arquivo.parent.name}/{arquivo.name}"
    if not numeros:
        comando = [sys.executable, "-m", "pytest", "-q", CONVERSAS]
        subprocess.run(comando, cwd=raiz, env={**os.environ, gravacoes.DESTINO: str(NOVAS)})
    yield _arrumar(podar=not numeros)


def _executar(arquivo: Path, **variaveis: str) -> cadernos.Caderno:
    caderno, interrupcao = cadernos.executar(arquivo, 7200, **REPRODUCAO, **variaveis)
    if problema := interrupcao or cadernos.primeiro_erro(caderno):
        raise ErroDoKit(
            f"{arquivo.parent.name}/{arquivo.name}, {problema}. Corrija e grave de novo."
        )
    return caderno


def _salvar(caderno: cadernos.Caderno, arquivo: Path) -> None:
    cadernos.so_os_retratos(caderno)
    caderno.metadata.language_info = {"name": "python"}
    cadernos.salvar(caderno, arquivo)


def _arrumar(podar: bool) -> str:
    gravacoes.todas.cache_clear()
    todas = gravacoes.todas()
    usadas = set(USADAS.read_text(encoding="utf-8").split()) if podar else todas.keys()
    for nome, de_vetores in [("respostas.jsonl", False), ("vetores.jsonl", True)]:
        escolhidas = [
            todas[k] for k in sorted(usadas) if (todas[k]["rota"] == "embed") == de_vetores
        ]
        linhas = "".join(json.dumps(gravacao, ensure_ascii=False) + "\n" for gravacao in escolhidas)
        disco.gravar(gravacoes.PASTA / nome, linhas)
    NOVAS.unlink(missing_ok=True)
    USADAS.unlink(missing_ok=True)
    return f"{len(usadas)} gravações guardadas; {len(todas) - len(usadas)} sem uso apagadas."
