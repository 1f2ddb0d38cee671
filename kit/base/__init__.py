"""Texto, disco e validação: o que não sabe nada de agentes."""
