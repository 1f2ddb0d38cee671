"""O que o aluno constrói: montagem, laço, ferramentas, memória, pasta, formato e contexto."""
