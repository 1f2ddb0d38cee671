"""`curso verificar TURMA`: do monte de zips às notas e a uma devolutiva por aluno."""
