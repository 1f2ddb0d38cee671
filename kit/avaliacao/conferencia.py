"""Confere o que o modelo escreveu contra a fonte de onde ele devia ter tirado a resposta."""

import re

from kit.avaliacao.leitura import CRUA
from kit.avaliacao.portugues import ausentes, conteudo, fora_de, seres, valores, verbo_do_dono
from kit.base.texto import contem, dobrar, palavras

PALAVRAS_A_MAIS = 2
MUDANCA = re.compile(  # anunciam uma novidade, e a resposta não precisa repeti-las
    r"^(ultimamente|nov[oa]|(mud|tro(c|qu))(ei|ou|amos|aram)|vir(ei|ou)|subiu|aumentou|baixou|vendi"
    r"|cancelei|larguei|(remarc|alter|transfer|adi|antecip|reajust)([ai]d[oa]|ei|ou|[ai]ram))$"
)
DO_DONO = {"eu", "meu", "minha", "meus", "minhas", "sou", "tenho", "estou"}


def fiel(texto: str, fonte: str, pedido: str = "") -> bool:
    """É uma resposta, sem nenhum nome ou número que a fonte e o pedido não tenham?"""
    if not texto.strip() or CRUA.search(texto) or contem(pedido, texto):
        return False
    return all(contem(f"{fonte} {pedido}", valor) for valor in valores(texto))


def diz_os_fatos(texto: str, fatos: list[str], pergunta: str) -> bool:
    """O texto diz ao dono o que os fatos dizem, nem mais nem menos?"""
    fonte = " ".join(fatos)
    # Com dois fatos, cada valor precisa vir com o seu assunto, ou o modelo os mistura.
    sabido = pergunta if len(fatos) == 1 else ""
    novidades = [palavra for fato in fatos for palavra in _novidades(fato, fatos, sabido)]
    exatas = [palavra for palavra in novidades if palavra in valores(fonte)]
    exigencias = {
        "copia nomes e números": all(contem(texto, valor) for valor in exatas),
        "não inventa": fiel(texto, fonte, pergunta),
        "não omite": not ausentes(novidades, texto),
        "não enfeita": len(fora_de(texto, f"{fonte} {pergunta}")) <= PALAVRAS_A_MAIS,
        "não troca um parente": seres(texto) <= seres(fonte),
        "não nega": _nega(texto) == _nega(fonte),
        "não fala como se fosse o dono": not _fala_como_o_dono(texto, fatos[0]),
        "não troca o verbo": _mesmo_verbo(texto, fatos[0]),
        "não pergunta": "?" not in texto,
    }
    return all(exigencias.values())


def _novidades(fato: str, fatos: list[str], pergunta: str) -> list[str]:
    """O que o fato acrescenta à pergunta, tirando os verbos, que mudam de "durmo" para "dorme"."""
    verbos = re.findall(r"(?:^|\b(?:eu|nao|me|agora) )(\w+)|\b(\w+(?:ei|ou))\b", dobrar(fato))
    flexionados = {v for achado in verbos for v in achado if verbo_do_dono(v) or v.endswith("ou")}
    novas = [palavra for palavra in fora_de(fato, pergunta) if not MUDANCA.search(dobrar(palavra))]
    # O nome que só liga um fato ao outro pode ficar de fora.
    elos = {p for outro in fatos if outro != fato for p in conteudo(outro)}
    ultima = conteudo(fato)[-1:]
    return [p for p in novas if p not in elos and (dobrar(p) not in flexionados or [p] == ultima)]


def _fala_como_o_dono(texto: str, fato: str) -> bool:
    primeira = palavras(fato)[:1]
    repete_o_verbo = any(map(verbo_do_dono, primeira)) and primeira[0] in palavras(texto)[:2]
    return repete_o_verbo or not DO_DONO.isdisjoint(palavras(texto))


def _mesmo_verbo(texto: str, fato: str) -> bool:
    """De "Pinto aquarelas" sai "Você pinta…", e não "Você está pintando…"."""
    verbo, resposta = [*palavras(fato), ""][0], [*palavras(texto), "", ""]
    regular = verbo_do_dono(verbo) and verbo not in ("sou", "vou", "fui")
    return (
        not regular
        or resposta[0] != "voce"
        or verbo[0] == resposta[1][:1]
        or resposta[1] == "agora"
    )


def _nega(texto: str) -> bool:
    return not {"nao", "nunca", "nem"}.isdisjoint(palavras(texto))
