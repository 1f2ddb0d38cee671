"""A pasta de trabalho: os caminhos, a aprovação do dono e as ferramentas de arquivo."""
