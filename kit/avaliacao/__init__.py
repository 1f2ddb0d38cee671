"""Medir um agente: os casos, o corretor, a estatística e quem roda tudo isso."""
