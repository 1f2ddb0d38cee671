"""`curso site`: as aulas, os slides e o manual, para ler sem instalar nada."""
