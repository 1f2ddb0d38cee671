"""CURSO_PROVEDOR=openai: os mesmos agentes, num servidor que fala o protocolo da OpenAI."""
