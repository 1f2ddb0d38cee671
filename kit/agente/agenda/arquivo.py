"""Uma agenda de verdade, em agenda.json, com as mesmas garantias de gravação da memória."""

from datetime import datetime
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, NaiveDatetime, ValidationError

from kit.agente.agenda.datas import Relogio, por_extenso, resolver
from kit.agente.sandbox.pasta import Aprovar, Barrado
from kit.base import disco
from kit.base.texto import contem, uma_linha
from kit.base.validacao import explicar
from kit.erros import ErroDoKit, Recusa


class Reuniao(BaseModel):
    model_config = ConfigDict(extra="allow")  # o que o dono anotar à mão não se perde

    id: int
    data: NaiveDatetime
    titulo: str
    convidados: list[str] = []

    def __str__(self) -> str:
        com = f", com {', '.join(self.convidados)}" if self.convidados else ""
        return f"nº {self.id}, {self.titulo}{com}: {por_extenso(self.data)}"


class Arquivo(BaseModel):
    """O conteúdo de agenda.json. Um número de reunião nunca é reaproveitado."""

    model_config = ConfigDict(extra="forbid")

    formato: Literal[1] = 1
    ultimo_id: int = 0
    reunioes: list[Reuniao] = []

    def reuniao(self, id: int) -> Reuniao:
        for reuniao in self.reunioes:
            if reuniao.id == id:
                return reuniao
        raise Recusa(f"não existe a reunião nº {id}")


class Reunioes:
    """O relógio vem de fora, para "amanhã" poder ser testado. Sem `aprovar`, nada é desmarcado."""

    def __init__(
        self, caminho: str | Path, relogio: Relogio = datetime.now, aprovar: Aprovar | None = None
    ) -> None:
        self.caminho, self.relogio, self.aprovar = Path(caminho), relogio, aprovar

    def reunioes(self) -> list[Reuniao]:
        return sorted(self._abrir().reunioes, key=lambda reuniao: reuniao.data)

    def reuniao(self, id: int) -> Reuniao:
        return self._abrir().reuniao(id)

    def consultar_agenda_usuario(self, nome: Annotated[str, 'De quem; "eu" para o dono.']) -> str:
        """Mostra os próximos compromissos da agenda de uma pessoa."""
        do_dono = nome.strip().lower() in ("", "eu", "dono", "minha", "meu", "mim")
        proximas = [
            reuniao
            for reuniao in self.reunioes()
            if reuniao.data.date() >= self.relogio().date()
            and (do_dono or any(contem(convidado, nome) for convidado in reuniao.convidados))
        ]
        return "\n".join(map(str, proximas)) or "nenhuma reunião marcada"

    def marcar_reuniao(self, data: str, titulo: str, convidados: list[str]) -> str:
        """Marca uma reunião. A data é um texto como "sexta às 14h"."""
        quando = self._no_futuro(data)
        with disco.travado(self.caminho):
            arquivo = self._abrir()
            arquivo.ultimo_id = max([arquivo.ultimo_id, *(r.id for r in arquivo.reunioes)]) + 1
            reuniao = Reuniao(
                id=arquivo.ultimo_id,
                data=quando,
                titulo=uma_linha(titulo, 200) or "reunião",
                convidados=[uma_linha(nome, 100) for nome in convidados if nome.strip()],
            )
            arquivo.reunioes.append(reuniao)
            disco.gravar_json(self.caminho, arquivo.model_dump(mode="json"))
        return f"marcada: {reuniao}"

    def remarcar_reuniao(self, id: int, data: str) -> str:
        """Muda a data de uma reunião. A antiga aparece no resultado, e por isso não se perde."""
        quando = self._no_futuro(data)
        with disco.travado(self.caminho):
            arquivo = self._abrir()
            reuniao = arquivo.reuniao(id)
            antes, reuniao.data = reuniao.data, quando
            disco.gravar_json(self.caminho, arquivo.model_dump(mode="json"))
        return f"remarcada: {reuniao} (era {por_extenso(antes)})"

    def desmarcar_reuniao(self, id: int) -> str:
        """Desmarca (cancela) uma reunião pelo número."""
        reuniao = self.reuniao(id)
        if not self.aprovar or self.aprovar(f"Desmarcar a reunião {reuniao}?") is not True:
            raise Barrado(f"o dono não aprovou desmarcar a reunião nº {id}")
        with disco.travado(self.caminho):
            arquivo = self._abrir()
            arquivo.reunioes = [outra for outra in arquivo.reunioes if outra != reuniao]
            disco.gravar_json(self.caminho, arquivo.model_dump(mode="json"))
        return f"desmarcada: {reuniao}"

    def _no_futuro(self, data: str) -> datetime:
        quando = resolver(data, self.relogio())
        if quando < self.relogio():
            raise Recusa(f"{por_extenso(quando)} já passou")
        return quando

    def _abrir(self) -> Arquivo:
        try:
            return Arquivo.model_validate(disco.ler_json(self.caminho, padrao={}))
        except ValidationError as erro:
            raise ErroDoKit(
                f"Em {self.caminho.name}, {explicar(erro)}. Corrija-o; ele não foi alterado."
            ) from None
