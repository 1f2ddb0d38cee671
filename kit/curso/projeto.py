"""Os casos do projeto final."""

from contextlib import suppress
from pathlib import Path

from kit.agente.sandbox.pasta import Pasta
from kit.avaliacao.casos import Caso, ler_casos
from kit.erros import Recusa


def casos(casa: Path) -> list[Caso]:
    """Cada um leva uma cópia dos textos de trabalho/, que a ferramenta do aluno pode querer ler."""
    pasta, textos = Pasta(casa / "trabalho"), {}
    for nome in pasta.listar():
        with suppress(Recusa):  # não é um texto, ou é grande demais
            textos[nome] = pasta.ler(nome)
    gerais = [caso for caso in ler_casos(casa / "meus_casos.toml") if caso.tipo == "geral"]
    return [caso.model_copy(update={"arquivos": textos | caso.arquivos}) for caso in gerais]
