"""Tudo o que fala com o Ollama: conexão, servidor, download de modelos e gravações."""

import lazy_loader

# Os nomes estão em __init__.pyi, e cada um só é importado quando alguém o pede.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
