"""O que o aluno constrói: montagem, laço, ferramentas, memória, pasta, formato e contexto."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)  # de __init__.pyi
