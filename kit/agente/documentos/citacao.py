"""Os trechos vão ao modelo como texto alheio, e a resposta volta com a frase em que se apoia."""

from kit.agente.contexto.montagem import Parte
from kit.agente.documentos.indice import radicais
from kit.agente.documentos.trechos import Trecho, frases
from kit.agente.prompts import molde
from kit.base.texto import uma_linha

FONTE = " [Fonte: "


def ao_lado_do_pedido(trechos: list[Trecho]) -> list[Parte]:
    linhas = [molde("trecho", titulo=trecho.titulo, texto=trecho.texto) for trecho in trechos]
    texto = "\n".join([molde("documentos"), *linhas, ""])
    parte = Parte("resultados", "Documentos", "user", "trabalho/", texto, alheia=True)
    return [parte] if trechos else []


def citar(resposta: str, ja_sabido: str, trechos: list[Trecho]) -> str:
    """Quem cita é o código: vale a frase que tem mais do que a resposta trouxe de novo.

    `ja_sabido` são o pedido e os fatos da memória, que a resposta pode repetir sem ler nada.
    """
    ditos = {r for r in radicais(resposta) if len(r) > 3 or r.isdigit()}
    novos = ditos - set(radicais(ja_sabido))

    def apoio(par: tuple[Trecho, str]) -> tuple[int, int]:
        da_frase = set(radicais(par[1]))
        return sum(1 + r.isdigit() for r in novos & da_frase), len(ditos & da_frase)

    pares = [(trecho, frase) for trecho in trechos for frase in frases(trecho.texto)]
    if not pares or not apoio(melhor := max(pares, key=apoio))[0]:
        return resposta
    return f"{resposta}{FONTE}{uma_linha(melhor[0].fonte)}: “{melhor[1]}”]"
