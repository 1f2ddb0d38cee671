"""A agenda como o modelo a vê: ele dá o nome do dia e a hora, e o código faz a conta."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from kit.agente.agenda.datas import DIAS

if TYPE_CHECKING:
    from kit.agente.agenda.arquivo import Agenda

# O que estas fizeram vai sempre no fim da resposta: o modelo pode ter entendido outro dia.
ECOADAS = ("marcar_reuniao", "remarcar_reuniao")
DA_AGENDA = (*ECOADAS, "desmarcar_reuniao", "consultar_agenda_usuario")
MESES = "janeiro|fevereiro|março|abril|maio|junho|julho|agosto|setembro|outubro|novembro|dezembro"
JEITOS_DE_DIZER = [  # sem "20/04": com a barra à mão, o modelo inventa o mês
    "hoje|amanhã|depois de amanhã",
    f"({'|'.join(DIAS)})( da semana que vem)?",
    f"(dia )?[0-9]{{1,2}}( do mês que vem| de ({MESES})( de [0-9]{{4}})?)?",
    "daqui a [0-9]{1,2} (dias|semanas)",
]
Dia = Annotated[
    str,
    "como o dono disse (hoje, amanhã, sábado, dia 7, dia 7 do mês que vem).",
    Field(pattern=f"^({'|'.join(JEITOS_DE_DIZER)})$"),
]
HORA = "[0-9]{1,2}:[0-5][0-9]"
Hora = Annotated[str, Field(pattern=f"^{HORA}$")]
NovaHora = Annotated[str, Field(pattern=f"^({HORA})?$")]
Periodo = Literal["manhã", "tarde", "noite"]
Convidados = Annotated[tuple[str, ...], "[], se o dono não citou ninguém."]


def _quando(dia: str, hora: str, periodo: str = "") -> str:
    """O texto que a `Agenda` entende. Oito da noite são 20h; nove da tarde continuam sendo 9h."""
    horas, minutos = map(int, hora.split(":"))
    if horas in {"tarde": range(1, 8), "noite": range(6, 12)}.get(periodo, ()):
        horas += 12
    return f"{'dia ' if dia[0].isdigit() else ''}{dia} às {horas}:{minutos:02d}"


def ferramentas_de(agenda: "Agenda") -> list[Callable[..., object]]:
    def marcar_reuniao(
        dia: Dia, hora: Hora, periodo: Periodo, titulo: str, convidados: Convidados = ()
    ) -> str:
        """Marca uma reunião nova, se o dono pedir."""
        return agenda.marcar_reuniao(_quando(dia, hora, periodo), titulo, list(convidados))

    def remarcar_reuniao(id: int, dia: Dia, hora: NovaHora = "") -> str:
        """Passa para outro dia ou hora uma reunião que já existe."""
        hora = hora or f"{agenda.reuniao(id).data:%H:%M}"
        return agenda.remarcar_reuniao(id, _quando(dia, hora))

    return [
        agenda.consultar_agenda_usuario,
        marcar_reuniao,
        agenda.desmarcar_reuniao,
        remarcar_reuniao,
    ]
