"""O orçamento de tokens: o que cabe no contexto, e o que sai primeiro quando não cabe."""

from dataclasses import dataclass, field, replace
from typing import Self

from kit.agente.ajustes import Ajustes
from kit.agente.contexto.montagem import Parte
from kit.agente.contexto.tokens import Regua, estimar
from kit.erros import NaoCabe

AUTOMATICO = 4096  # cabe na memória de um laptop comum
SEGURO = 131_072
ESPACO_MINIMO = 256  # para as instruções e um pedido curto
ORDEM_DE_CORTE = ("temporarias", "conversa", "exemplos", "resultados", "memoria")
AVISO_DE_CORTE = "\n[… cortado para caber no contexto]"


@dataclass(frozen=True)
class Orcamento:
    """`limite` é o tamanho do contexto; a `reserva` é a parte dele guardada para a resposta."""

    limite: int = AUTOMATICO
    reserva: int = 256
    regua: Regua = field(default_factory=Regua)

    def __post_init__(self) -> None:
        if self.espaco < ESPACO_MINIMO:
            raise NaoCabe(
                f"Um limite de {self.limite} tokens, com {self.reserva} de reserva, "
                f"não deixa os {ESPACO_MINIMO} de que as instruções e o pedido precisam. "
                "Aumente `limite` ou diminua `reserva` nos ajustes."
            )

    @classmethod
    def de(cls, ajustes: Ajustes, detectado: int | None, regua: Regua | None = None) -> Self:
        """O limite usado: o que os ajustes pedem, mas nunca mais do que o modelo aguenta."""
        nomeados = {"automatico": AUTOMATICO, "seguro": SEGURO, "maximo": detectado or AUTOMATICO}
        pedido = nomeados[ajustes.limite] if isinstance(ajustes.limite, str) else ajustes.limite
        return cls(min(pedido, detectado or pedido), ajustes.reserva, regua or Regua())

    @property
    def espaco(self) -> int:
        """Os tokens que sobram para o que o modelo vai ler."""
        return self.limite - self.reserva

    def custo(self, partes: list[Parte]) -> int:
        return sum(self.regua.corrigir(parte.tokens) for parte in partes)

    def caber(self, partes: list[Parte]) -> tuple[list[Parte], list[Parte]]:
        """As partes que ficam e as que foram cortadas, das mais velhas para as mais novas.

        As instruções, as ferramentas e o pedido nunca saem; um resultado encolhe, mas fica.
        """
        ficam, cortadas = dict(enumerate(partes)), []
        excesso = self.custo(partes) - self.espaco
        for tipo in ORDEM_DE_CORTE:
            for lugar, parte in enumerate(partes):
                if excesso <= 0 or parte.tipo != tipo or lugar not in ficam:
                    continue
                if tipo == "resultados":
                    ficam[lugar] = self._encolher(parte, excesso)
                    excesso -= self.custo([parte]) - self.custo([ficam[lugar]])
                    cortadas += [parte] if ficam[lugar] != parte else []
                    continue
                do_grupo = (
                    [n for n, p in ficam.items() if p.grupo == parte.grupo] if parte.grupo else []
                )
                saem = [ficam.pop(n) for n in do_grupo or [lugar]]
                excesso -= self.custo(saem)
                cortadas += saem
        if excesso > 0:
            raise NaoCabe(
                f"As instruções, as ferramentas e o pedido somam cerca de {self.espaco + excesso} "
                f"tokens, e só cabem {self.espaco}. Encurte o pedido ou aumente `limite`."
            )
        return list(ficam.values()), cortadas

    def _encolher(self, parte: Parte, excesso: int) -> Parte:
        meta = self.custo([parte]) - excesso
        texto, menor = parte.texto, parte
        while texto and self.custo([menor]) > meta:
            texto = texto[: len(texto) * 9 // 10]
            menor = replace(parte, texto=texto + AVISO_DE_CORTE)
        return menor if menor.tokens < parte.tokens else parte

    def pagina(self, texto: str, numero: int = 1) -> tuple[str, str]:
        """O texto ou, se ele é grande, só uma parte dele; e qual, como em "parte 2 de 9"."""
        paginas = self.paginas(texto)
        if len(paginas) == 1:
            return texto, ""
        numero = len(paginas) if numero < 0 else max(1, min(numero, len(paginas)))
        qual = f"parte {numero} de {len(paginas)}"
        return f"{paginas[numero - 1].rstrip()}\n[cortado: {qual}]", qual

    def paginas(self, texto: str) -> list[str]:
        """Um resultado grande, dividido em pedaços de até um oitavo do contexto."""
        tokens = max(self.limite // 8, 128)
        amostra = texto[:20_000]
        letras = max(len(amostra) * tokens // max(estimar(amostra), 1), 1)
        paginas, inicio = [], 0
        while len(texto) - inicio > letras:
            fim = texto.rfind("\n", inicio + letras // 2, inicio + letras) + 1 or inicio + letras
            paginas.append(texto[inicio:fim])
            inicio = fim
        return [*paginas, texto[inicio:]]
