"""A agenda como o modelo a vê: ele copia o dia e a hora, e o código faz a conta."""

from collections.abc import Callable
from typing import Annotated

from pydantic import Field

from kit.agente.agenda.arquivo import Reunioes
from kit.agente.agenda.datas import DIAS, MESES
from kit.agente.rastro import Feito
from kit.base.texto import contem

JEITOS_DE_DIZER = [  # sem "20/04": com a barra à mão, o modelo inventa o mês
    "hoje|amanhã|depois de amanhã",
    f"({'|'.join(DIAS)})( da semana que vem)?",
    f"(dia )?[0-9]{{1,2}}( do mês que vem| de ({'|'.join(MESES)})( de [0-9]{{4}})?)?",
    "daqui a [0-9]{1,2} (dias|semanas)",
]
Dia = Annotated[
    str,
    "como o dono disse (hoje, amanhã, sexta, dia 7 do mês que vem).",
    Field(pattern=f"^({'|'.join(JEITOS_DE_DIZER)})$"),
]
HORA = "[0-9]{1,2}(:[0-5][0-9]|h([0-5][0-9])?)?( da (manhã|tarde|noite))?|meio-dia|meia-noite"
Hora = Annotated[str, Field(pattern=f"^({HORA})$")]
NovaHora = Annotated[str, Field(pattern=f"^({HORA})?$")]
PERIODOS = ["à tarde", "de tarde", "à noite", "de noite", "da tarde", "da noite"]
Convidados = Annotated[tuple[str, ...], "[], se o dono não citou ninguém."]


def _quando(dia: str, hora: str, periodo: str) -> str:
    quando = f"{dia} às {hora}"
    if periodo and " da " not in hora:  # "9 da manhã" já traz o seu
        quando += f" {periodo}"
    return f"dia {quando}" if dia[0].isdigit() else quando


def _periodo(pedido: str) -> dict[str, list[str]]:
    """Deixado ao modelo, o período some ("à noite, às 8" vira 8h), ou é inventado."""
    return {"periodo": [periodo for periodo in PERIODOS if contem(pedido, periodo)] or [""]}


def _com_recibo(resultado: str) -> Feito:
    """O dono sempre lê a data por extenso: o modelo pode ter entendido outro dia."""
    return Feito(resultado, f"Reunião {resultado}.")


class Agenda(Reunioes):
    """As reuniões de agenda.json, e as ferramentas com que um agente cuida delas."""

    @property
    def ferramentas(self) -> list[Callable[..., object]]:
        """Para `Agente(casa, ferramentas=agenda.ferramentas)`."""

        def marcar_reuniao(
            dia: Dia, hora: Hora, titulo: str, convidados: Convidados = (), periodo: str = ""
        ) -> str:
            """Marca uma reunião nova."""
            quando = _quando(dia, hora, periodo)
            return _com_recibo(self.marcar_reuniao(quando, titulo, list(convidados)))

        def remarcar_reuniao(id: int, dia: Dia, hora: NovaHora = "", periodo: str = "") -> str:
            """Passa para outro dia ou hora uma reunião que já existe."""
            hora = hora or f"{self.reuniao(id).data:%H:%M}"
            return _com_recibo(self.remarcar_reuniao(id, _quando(dia, hora, periodo)))

        def desmarcar_reuniao(id: int) -> str:
            """Desmarca (cancela) uma reunião pelo número."""
            return _com_recibo(self.desmarcar_reuniao(id))

        vars(marcar_reuniao)["escolhas"] = _periodo
        vars(remarcar_reuniao)["escolhas"] = lambda pedido: self._numeros() | _periodo(pedido)
        return [self.consultar_agenda_usuario, marcar_reuniao, desmarcar_reuniao, remarcar_reuniao]

    def _numeros(self) -> dict[str, list[int]]:
        numeros = [reuniao.id for reuniao in self.reunioes()]
        return {"id": numeros} if numeros else {}
