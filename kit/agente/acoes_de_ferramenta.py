"""As ferramentas que o aluno acrescenta: escolher uma, preencher os argumentos e chamá-la."""

import re

from kit.agente.acoes_de_arquivo import como_partes, responder_sobre
from kit.agente.acoes_de_memoria import contar_recusa
from kit.agente.ajustes import Ajustes
from kit.agente.busca import Busca
from kit.agente.ferramentas import Ferramenta
from kit.agente.montagem import Parte, do_pedido
from kit.agente.numeros import padronizar
from kit.agente.perguntas import e_pergunta
from kit.agente.portugues import conteudo, fora_de
from kit.agente.prompts import molde
from kit.agente.vez import Vez

MUITAS = 8  # acima disto, o padrão é mandar só os nomes
OFERECIDAS = 3
PARECIDA = 0.3


def progressivos(ajustes: Ajustes, ferramentas: list[Ferramenta]) -> bool:
    if ajustes.esquemas == "automatico":
        return len(ferramentas) > MUITAS
    return ajustes.esquemas == "progressivos"


def catalogo(ajustes: Ajustes, ferramentas: list[Ferramenta]) -> list[Parte]:
    """O que a mensagem de sistema diz das ferramentas: só os nomes, ou os esquemas inteiros."""
    if not ferramentas:
        return []
    so_nomes = progressivos(ajustes, ferramentas)
    linhas = [("Título", molde("ferramentas"))]
    linhas += [(f.nome, f"- {f.nome}" if so_nomes else f.parte().texto) for f in ferramentas]
    return [Parte("ferramentas", nome, "system", "agente.py", texto) for nome, texto in linhas]


def provaveis(pedido: str, ferramentas: list[Ferramenta], busca: Busca) -> list[Ferramenta]:
    """As poucas que têm a ver com o pedido, da mais para a menos parecida."""
    textos = [f"{f.nome.replace('_', ' ')}: {f.descricao}" for f in ferramentas]
    em_comum = [len(conteudo(pedido)) - len(fora_de(pedido, texto)) for texto in textos]
    cossenos = busca.semelhanca(textos, [pedido])
    notas = [c + PARECIDA * min(n, 2) for c, n in zip(cossenos, em_comum, strict=True)]
    ordem = sorted(range(len(ferramentas)), key=lambda n: -notas[n])
    sem_pista = not busca.com_vetores and not any(em_comum)
    servem = [n for n in ordem if em_comum[n] or _tem_os_numeros(pedido, ferramentas[n])]
    return [ferramentas[n] for n in servem if sem_pista or notas[n] >= PARECIDA][:OFERECIDAS]


def _tem_os_numeros(pedido: str, ferramenta: Ferramenta) -> bool:
    """Se a ferramenta exige um número e o pedido não traz nenhum, o modelo o inventaria."""
    campos = ferramenta.argumentos.model_fields.values()
    exige = any(campo.is_required() and campo.annotation in (int, float) for campo in campos)
    return not exige or bool(re.search(r"\d|\bresultado", padronizar(pedido)))


def decidir(vez: Vez, pedido: str, ferramentas: list[Ferramenta], outra: str) -> str:
    """A decisão restrita: o modelo só consegue escrever o nome de uma das ações oferecidas."""
    opcoes = [ferramenta.nome for ferramenta in ferramentas] + [outra]
    if len(opcoes) == 1:
        return opcoes[0]
    resumos = [
        Parte("ferramentas", f.nome, "user", "agente.py", f"{f.nome}: {f.descricao}")
        for f in ferramentas
    ]
    pergunta = do_pedido(molde("decidir", pedido=pedido, opcoes=" ou ".join(opcoes)))
    return vez.escolher([*resumos, pergunta], opcoes)


def passos(pedido: str) -> list[str]:
    """Em "faça isto e depois aquilo" há dois passos."""
    return re.split(r",? (?:e )?(?:depois(?! d[eoa]\b)|em seguida),? ", pedido)


def usar(vez: Vez, ferramenta: Ferramenta, busca: Busca) -> str:
    """Chama a ferramenta escolhida e, se o pedido tem mais passos, escolhe a de cada um."""
    extras = list(vez.caixa.extras.values())
    for numero, passo in enumerate(passos(vez.pedido)):
        if numero:
            escolha = decidir(vez, passo, provaveis(passo, extras, busca), "conversar")
            if escolha not in vez.caixa.extras:
                vez.avisar(f"Não achei uma ferramenta para “{passo}”.")
                break
            ferramenta = vez.caixa.extras[escolha]
        chamada = vez.usar(ferramenta.nome, **_argumentos(vez, ferramenta, passo))
        if chamada.recusada:
            return contar_recusa(chamada)
    resultados = [vez.pagina(chamada) for chamada in vez.resposta.ferramentas]
    tamanhos = [len(resultado.split()) for resultado in resultados]
    # Uma ferramenta que devolve uma frase já respondeu. O modelo só a estragaria.
    if min(tamanhos) > 3 and (max(tamanhos) <= 15 or not e_pergunta(vez.pedido)):
        return "\n".join(resultado[0].upper() + resultado[1:] for resultado in resultados)
    return responder_sobre(vez, vez.resposta.ferramentas)


def _argumentos(vez: Vez, ferramenta: Ferramenta, pedido: str) -> dict[str, object]:
    campos = ferramenta.argumentos.model_fields
    if not campos:
        return {}
    dicas = "".join(f"\n{nome}: {c.description}" for nome, c in campos.items() if c.description)
    assinatura = f"{ferramenta.nome}({', '.join(campos)}){dicas}"
    pergunta = do_pedido(molde("argumentos", assinatura=assinatura, pedido=pedido))
    anteriores = como_partes(vez, vez.resposta.ferramentas)
    preenchidos = vez.preencher([*anteriores, pergunta], ferramenta.argumentos)
    return {**preenchidos.model_dump(mode="json"), **ferramenta.extrair(pedido)}
