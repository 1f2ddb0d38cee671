"""A agenda: o arquivo, as datas e as ferramentas."""

from kit.agente.agenda.ferramentas import Agenda

__all__ = ["Agenda"]
