"""A agenda: o arquivo, as datas e as ferramentas."""

from kit.agente.agenda.arquivo import Agenda

__all__ = ["Agenda"]
