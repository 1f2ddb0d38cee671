"""Tudo o que fala com o Ollama: conexão, servidor, download de modelos e gravações."""
