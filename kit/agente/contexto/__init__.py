"""O que o modelo lê: a montagem, o orçamento, a conversa e as informações temporárias."""
