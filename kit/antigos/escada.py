"""O `PainelDaEscada` de `kit.paineis.montagem`, que aceita uma conversa e outras instruções."""

import tempfile
from collections.abc import Iterable
from pathlib import Path

from kit.agente.casa import INSTRUCOES_INICIAIS
from kit.base.texto import ler_texto
from kit.paineis import escada


class PainelDaEscada(escada.PainelDaEscada):
    """Os degraus atendem a um pedido de cada vez; por isso a conversa vai junto das instruções."""

    def __init__(
        self, pedido: str, conversa: Iterable[tuple[str, str]] = (), instrucoes: str | None = None
    ) -> None:
        self._instrucoes = ler_texto(INSTRUCOES_INICIAIS) if instrucoes is None else instrucoes
        if turnos := [f"Dono: {fala}\nVocê: {resposta}" for fala, resposta in conversa]:
            self._instrucoes += "\n".join(["\n\nA conversa até aqui:", *turnos])
        super().__init__(pedido)

    def enviar(self) -> None:
        with tempfile.TemporaryDirectory() as pasta:
            self.arquivo_de_instrucoes = Path(pasta, "instrucoes.md")
            self.arquivo_de_instrucoes.write_text(self._instrucoes, encoding="utf-8")
            super().enviar()
