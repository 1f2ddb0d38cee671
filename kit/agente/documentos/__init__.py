"""Os documentos da pasta de trabalho: ler, fatiar, indexar, achar e citar."""
