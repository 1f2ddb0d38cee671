"""As medições das aulas 11 a 15: tarefas, documentos, ataques e modelos."""
