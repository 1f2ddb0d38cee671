"""O Quarto, que transforma o Markdown em site. Só quem publica o curso precisa dele."""

import shutil
import subprocess
import sys
from pathlib import Path

from kit import iniciar
from kit.base.texto import uma_linha
from kit.erros import ErroDoKit

PACOTE = "quarto>=1.9,<2"
COMO_INSTALAR = "Instale o Quarto (https://quarto.org) e rode de novo."


def renderizar(projeto: Path) -> None:
    fim = subprocess.run(
        [*_comando(), "render"],
        cwd=projeto,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if fim.returncode:
        raise ErroDoKit(f"O Quarto falhou: {uma_linha(fim.stderr[-400:])} Confira se ele é o 1.9.")


def _comando() -> list[str]:
    """O da máquina ou, se há um conda, um só nosso, instalado na primeira vez."""
    if instalado := shutil.which("quarto"):
        return [instalado]
    if not (conda := iniciar.achar_conda()):
        raise ErroDoKit(f"Não achei o Quarto. {COMO_INSTALAR}")
    pasta = Path.home() / ".cache" / "agente-do-zero" / "quarto"
    if not (pasta / "pronto").exists():
        print(f"Instalando o Quarto em {pasta}. Só desta vez.", file=sys.stderr)
        shutil.rmtree(pasta, ignore_errors=True)
        opcoes = ["--yes", "--quiet", "--override-channels", "--channel", "conda-forge"]
        if subprocess.run([conda, "create", *opcoes, "--prefix", pasta, PACOTE]).returncode:
            raise ErroDoKit(f"O conda falhou; o motivo está acima. {COMO_INSTALAR}")
        (pasta / "pronto").touch()
    return [conda, "run", "--prefix", str(pasta), "quarto"]
