"""A casa do agente: a pasta onde ficam as instruções, a memória e a pasta de trabalho."""

from contextlib import suppress
from pathlib import Path

from kit.base import disco
from kit.base.texto import ler_texto
from kit.erros import ErroDoKit

KIT = Path(__file__).resolve().parents[1]
INSTRUCOES_INICIAIS = KIT / "instrucoes.md"
# Numa instalação pelo pip, as aulas vêm dentro do pacote; num clone, ficam ao lado dele.
MATERIAL = KIT / "material" if (KIT / "material").is_dir() else KIT.parent
# As demonstrações não podem depender do trabalho/notas.txt do aluno, que ele pode ter mudado.
NOTAS = "A reunião do projeto é na quinta-feira, às 15h, na sala 12.\nLevar o orçamento impresso.\n"


def ler_instrucoes(casa: Path) -> str:
    """As instruções do dono. No primeiro uso, a casa ganha uma cópia das iniciais."""
    arquivo = casa / "instrucoes.md"
    if arquivo.exists():
        return ler_texto(arquivo).strip()
    with suppress(ErroDoKit):  # numa pasta só de leitura, valem as iniciais
        disco.copiar(INSTRUCOES_INICIAIS, arquivo)
    return ler_texto(INSTRUCOES_INICIAIS).strip()


def mobiliar(casa: Path) -> Path:
    """Põe na casa as instruções e a pasta de trabalho, se ela ainda não as tem."""
    casa.mkdir(parents=True, exist_ok=True)
    if not (casa / "instrucoes.md").exists():
        disco.copiar(INSTRUCOES_INICIAIS, casa / "instrucoes.md")
    if not (casa / "trabalho").exists():
        (casa / "trabalho").mkdir()
        disco.gravar(casa / "trabalho" / "notas.txt", NOTAS)
    return casa
