"""O agente.py do aluno: rodá-lo, carregá-lo e nunca substituí-lo sem guardar uma cópia."""

import contextlib
import itertools
import os
import runpy
import subprocess
import sys
from pathlib import Path

from kit.agente.agente import Agente
from kit.avaliacao.medidor import AGENTE_PRONTO
from kit.avaliacao.medidor import DA_AULA_4 as DA_AULA_4
from kit.base import disco
from kit.base.texto import ler_texto
from kit.erros import ErroDoKit
from kit.modelo.espera import aguardando


def rodar(agente: Path, pedido: str) -> str:
    """Tudo o que o agente escreve, num processo novo, com a pasta dele como casa."""
    with aguardando():
        fim = subprocess.run(
            [sys.executable, "-u", agente.name, pedido],
            cwd=agente.parent,
            env={**os.environ, "PYTHONUTF8": "1"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            check=False,
        )
    return fim.stdout.strip()


def guardar_copia(agente: Path) -> Path:
    for numero in itertools.count(1):
        copia = agente.with_name(f"agente.copia{numero}.py")
        if not copia.exists():
            disco.copiar(agente, copia)
        if copia.read_bytes() == agente.read_bytes():
            break
    return copia


def reconstruir(agente: Path) -> str:
    if "Agente(" in ler_texto(agente):
        return "O seu agente.py já usa o kit.Agente; não mexi nele."
    copia = guardar_copia(agente)
    disco.copiar(AGENTE_PRONTO, agente)
    return f"Pronto: agente.py agora usa o kit.Agente. O anterior ficou em {copia.name}."


def carregar(casa: Path) -> Agente:
    """A variável `agente` do agente.py; se ele não tem uma, o agente pronto, na mesma casa."""
    with contextlib.chdir(casa):
        for arquivo in [*casa.glob("agente.py"), AGENTE_PRONTO]:
            try:
                agente = runpy.run_path(str(arquivo)).get("agente")
            except SyntaxError as erro:
                raise ErroDoKit(
                    f"agente.py, linha {erro.lineno}: erro de sintaxe. Corrija-o."
                ) from None
            except ErroDoKit:
                raise
            except Exception as erro:
                raise ErroDoKit(
                    f"O seu agente.py parou com um erro: {type(erro).__name__}: {erro}. "
                    "Uma ferramenta precisa ser escrita antes da linha que cria o agente."
                ) from None
            if isinstance(agente, Agente):
                return agente
    raise ErroDoKit("Não achei um agente. Rode `aula.reconstruir_agente()`.")
