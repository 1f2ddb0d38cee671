"""Um documento vira trechos curtos, e cada trecho sabe de onde veio."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath
from unicodedata import normalize

from kit.base.texto import uma_linha

LETRAS = 320


@dataclass(frozen=True)
class Trecho:
    """`pagina` é 0 num arquivo de uma página só. `titulo` é a primeira linha do documento."""

    arquivo: str
    pagina: int
    titulo: str
    texto: str

    @property
    def fonte(self) -> str:
        return f"{self.arquivo}, página {self.pagina}" if self.pagina else self.arquivo

    @property
    def com_contexto(self) -> str:
        """Sozinho, "a garantia é de um ano" não diz de quê."""
        nome = re.sub(r"[\W_]", " ", PurePosixPath(self.arquivo).stem)
        return f"{nome}. {self.titulo}. {self.texto}"


def frases(texto: str) -> list[str]:
    """Uma frase comprida demais é partida entre duas palavras."""
    inteiras = re.split(r"(?<=[.!?;])\s+", uma_linha(texto))
    return [p for f in inteiras for p in (textwrap.wrap(f, LETRAS) if len(f) > LETRAS else [f])]


def fatiar(arquivo: str, paginas: list[str]) -> Iterator[Trecho]:
    """Frases inteiras de um mesmo parágrafo, enquanto couberem."""
    paginas = [normalize("NFC", "\n".join(pagina.splitlines())) for pagina in paginas]
    primeira = next((p.strip() for p in paginas if p.strip()), "").partition("\n")[0]
    titulo = uma_linha(primeira.lstrip("# "), 80)
    for numero, pagina in enumerate(paginas, start=1):
        paragrafos = [p for p in re.split(r"\n\s*\n", pagina) if p.strip()]
        if len(paragrafos) > 1 and uma_linha(paragrafos[0].strip().lstrip("# ")) == titulo:
            del paragrafos[0]  # o título já vai em todos os trechos
        for paragrafo in paragrafos:
            for texto in _juntar(frases(paragrafo)):
                yield Trecho(arquivo, numero if len(paginas) > 1 else 0, titulo, texto)


def _juntar(soltas: list[str]) -> list[str]:
    juntas: list[str] = []
    for frase in soltas:
        if juntas and len(juntas[-1]) + len(frase) < LETRAS:
            juntas[-1] += f" {frase}"
        else:
            juntas.append(frase)
    return juntas
