"""`curso prova`: uma prova prática em muitas variantes, cada uma com o seu gabarito."""
