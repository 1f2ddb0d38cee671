"""Os exemplos do roteador, o treino dele e os pesos já treinados."""
