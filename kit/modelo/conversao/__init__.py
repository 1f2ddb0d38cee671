"""Dos arquivos do Hugging Face para o GGUF, o formato que o Ollama executa."""
