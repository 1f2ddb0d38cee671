"""A agenda como o modelo a vê: ele dá o nome do dia e a hora, e o código faz a conta."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from kit.agente.agenda.datas import DIAS

if TYPE_CHECKING:
    from kit.agente.agenda.arquivo import Agenda

JEITOS_DE_DIZER = [
    "hoje|amanhã|depois de amanhã",
    f"({'|'.join(DIAS)})( da semana que vem)?",
    "dia [0-9]{1,2}( do mês que vem)?",
    "daqui a [0-9]{1,2} (dias|semanas)",
    "[0-9]{1,2}/[0-9]{1,2}(/[0-9]{4})?",
]
Dia = Annotated[
    str,
    "como o dono disse (hoje, amanhã, sábado, dia 7, dia 7 do mês que vem, 25/12).",
    Field(pattern=f"^({'|'.join(JEITOS_DE_DIZER)})$"),
]
HORA = "[0-2][0-9]:[0-5][0-9]"
Hora = Annotated[str, "o início, de 00:00 a 23:59.", Field(pattern=f"^{HORA}$")]
NovaHora = Annotated[str, Field(pattern=f"^({HORA})?$")]


def ferramentas_de(agenda: "Agenda") -> list[Callable[..., object]]:
    def marcar_reuniao(dia: Dia, hora: Hora, titulo: str, convidados: list[str]) -> str:
        """Marca uma reunião, se o dono pedir."""
        return agenda.marcar_reuniao(f"{dia} às {hora}", titulo, convidados)

    def remarcar_reuniao(id: int, dia: Dia, hora: NovaHora = "") -> str:
        """Muda uma reunião de dia ou de hora."""
        hora = hora or f"{agenda.reuniao(id).data:%H:%M}"
        return agenda.remarcar_reuniao(id, f"{dia} às {hora}")

    return [
        agenda.consultar_agenda_usuario,
        marcar_reuniao,
        agenda.desmarcar_reuniao,
        remarcar_reuniao,
    ]
