"""O que o modelo lê sobre as ferramentas do aluno: tudo, ou só os nomes e as mais prováveis."""

from kit.agente.ajustes import Ajustes
from kit.agente.contexto.montagem import Parte
from kit.agente.ferramentas import Ferramenta
from kit.agente.memoria.busca import Busca, por_palavras
from kit.agente.prompts import molde

MUITAS = 8  # acima disto, o padrão é o progressivo
PROVAVEIS = 3


def progressivo(ajustes: Ajustes, ferramentas: list[Ferramenta]) -> bool:
    if ajustes.esquemas == "automatico":
        return len(ferramentas) > MUITAS
    return ajustes.esquemas == "progressivos"


def catalogo(ferramentas: list[Ferramenta], so_nomes: bool = False) -> list[Parte]:
    """Uma linha por ferramenta."""
    titulo = Parte("ferramentas", "Título", "user", "agente.py", molde("ferramentas"))
    return [titulo, *(_linha(f, so_nomes) for f in ferramentas)] if ferramentas else []


def _linha(ferramenta: Ferramenta, so_o_nome: bool) -> Parte:
    texto = ferramenta.nome if so_o_nome else ferramenta.assinatura
    origem = "um servidor MCP" if ferramenta.alheia else "agente.py"
    return Parte("ferramentas", ferramenta.nome, "user", origem, texto, alheia=ferramenta.alheia)


def provaveis(pedido: str, ferramentas: list[Ferramenta], busca: Busca) -> list[Ferramenta]:
    """As que a busca acha mais parecidas com o pedido, pelas palavras e pelo significado."""
    textos = {f"{f.nome.replace('_', ' ')}: {f.descricao}": f for f in ferramentas}
    cossenos = dict(zip(textos, busca.semelhanca(list(textos), [pedido]), strict=True))
    parecidas = sorted(textos, key=cossenos.__getitem__, reverse=True)
    melhores = dict.fromkeys(por_palavras(pedido, list(textos), 1) + parecidas)
    return [textos[texto] for texto in melhores][:PROVAVEIS]
