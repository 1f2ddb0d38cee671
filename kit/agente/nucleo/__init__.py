"""O núcleo do agente. Comece por atender.py; vez.py diz o que ele recebe do resto do kit."""
