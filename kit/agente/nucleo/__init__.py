"""O núcleo do agente, que o aluno escreve nas aulas 7 e 8. Comece por atender.py."""
