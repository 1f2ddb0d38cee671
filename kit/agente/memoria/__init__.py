"""A memória: o arquivo, a busca, o índice e as ferramentas que a mudam."""
