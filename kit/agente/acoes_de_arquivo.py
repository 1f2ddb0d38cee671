"""Ler, escrever e listar os arquivos da pasta de trabalho."""

import re
from contextlib import suppress

from kit.agente import laco, lembranca
from kit.agente.acoes_de_memoria import contar_recusa
from kit.agente.conferencia import fiel
from kit.agente.montagem import Parte, do_pedido
from kit.agente.perguntas import fala_do_dono, o_que_pergunta
from kit.agente.plano import Plano
from kit.agente.portugues import LISTAS, ausentes, conteudo, fora_de, ordena, simples
from kit.agente.prompts import molde
from kit.agente.rastro import Chamada
from kit.agente.texto import dobrar
from kit.agente.vez import Vez
from kit.erros import Recusa
from kit.modelo.trocas import Troca

ARQUIVOS_ESPIADOS = 20


def listar(vez: Vez) -> str:
    nomes = vez.pagina(vez.usar("listar_arquivos")).splitlines()
    return f"Na sua pasta de trabalho: {', '.join(nomes)}."


def cumprir(vez: Vez, plano: Plano, fatos: list[str]) -> str:
    """Lê o que há para ler e então responde, ou escreve."""
    lidos = []
    for nome in plano.fontes:
        lidos.append(vez.usar("ler_arquivo", nome=nome))
        if lidos[-1].recusada:
            return contar_recusa(lidos[-1])
    if not plano.destino:
        return responder_sobre(vez, lidos)
    texto = _texto_a_escrever(vez, plano, lidos, fatos)
    if plano.acrescentar and plano.destino in vez.caixa.pasta.listar():
        atual = vez.usar("ler_arquivo", nome=plano.destino)
        if atual.recusada:
            return contar_recusa(atual)
        texto = f"{atual.resultado.rstrip()}\n{texto}\n".lstrip("\n")
    chamada = vez.usar("escrever_arquivo", nome=plano.destino, texto=texto)
    return contar_recusa(chamada) if chamada.recusada else f"Escrevi {plano.destino}."


def _texto_a_escrever(vez: Vez, plano: Plano, lidos: list[Chamada], fatos: list[str]) -> str:
    if plano.texto is not None:
        # "Escreva o nome do meu sócio em…" pede um fato, e não essas palavras.
        if re.match(r"(o|a|meu|minha) ", plano.texto) and fala_do_dono(plano.texto):
            vez.resposta.fatos = lembranca.com_as_palavras(plano.texto, fatos)
        return "\n".join(vez.resposta.fatos) or plano.texto
    if not plano.tarefa:
        return "\n".join(chamada.resultado for chamada in lidos)
    if not lidos:
        return laco.rodar(vez, [do_pedido(plano.tarefa)]).strip('"')
    troca, fonte = _perguntar_sobre(vez, lidos, plano.tarefa)
    confiavel = fiel(troca.texto, fonte, vez.pedido) or "tradu" in vez.pedido.lower()
    if confiavel and plano.destino not in troca.texto:  # senão, ele só comentou a tarefa
        return troca.texto.strip().strip('"')
    vez.avisar("O texto do modelo não era fiel ao arquivo; escrevi o trecho original.")
    return _trecho(vez, lidos)


def como_partes(vez: Vez, chamadas: list[Chamada]) -> list[Parte]:
    partes = []
    for chamada in chamadas:
        texto = molde("resultado", fonte=_fonte(chamada), texto=vez.pagina(chamada).strip())
        partes.append(Parte("resultados", "Resultado", "user", chamada.nome, texto))
    return partes


def _perguntar_sobre(vez: Vez, chamadas: list[Chamada], pedido: str) -> tuple[Troca, str]:
    """A resposta do modelo, e o texto dos resultados que ele viu."""
    partes = como_partes(vez, chamadas)
    troca = vez.redigir([*partes, do_pedido(molde("pergunta", pedido=pedido))])
    return troca, "\n".join(parte.texto for parte in partes)


def responder_sobre(vez: Vez, chamadas: list[Chamada]) -> str:
    """O modelo responde com os resultados à vista. Se inventar algo, o agente cita o trecho."""
    if _assunto(vez.pedido, chamadas):  # senão, o dono só quer ver o que há lá
        troca, fonte = _perguntar_sobre(vez, chamadas, vez.pedido)
        novidades = fora_de(troca.texto, vez.pedido)
        tirou_da_fonte = len(ausentes(novidades, fonte)) < len(novidades)
        so_leu = all(chamada.nome == "ler_arquivo" for chamada in chamadas)
        defeituosa = troca.cortada or (so_leu and laco.ALEGA_ACAO.search(dobrar(troca.texto)))
        defeituosa = defeituosa or _lista_pela_metade(vez.pedido, troca.texto, fonte)
        if tirou_da_fonte and fiel(troca.texto, fonte, vez.pedido) and not defeituosa:
            return troca.texto.strip()
    vez.resposta.citacao = True
    return f"{', '.join(map(_fonte, chamadas))} diz: {_trecho(vez, chamadas) or '(nada)'}"


def _lista_pela_metade(pedido: str, resposta: str, fonte: str) -> bool:
    """Quem pergunta "quais" a uma lista curta quer todos os itens."""
    itens = fonte.splitlines()[1:]
    e_lista = len(itens) <= 10 and all(len(item.split()) <= 3 for item in itens)
    pede_todos = re.search(r"\b(quem|quais|o que)\b", simples(pedido))
    return bool(e_lista and pede_todos and fora_de(" ".join(itens), resposta))


def _fonte(chamada: Chamada) -> str:
    return str(chamada.argumentos["nome"]) if chamada.nome == "ler_arquivo" else chamada.nome


def _assunto(pedido: str, chamadas: list[Chamada]) -> list[str]:
    """O que o pedido quer saber, além de mandar ler."""
    restantes = fora_de(re.sub(r"\bparte \d+", "", pedido), " ".join(map(_fonte, chamadas)))
    de_sempre = LISTAS["de_copia"] | {"escrito", "trabalho", "veja", "mostre", "mostra"}
    return [p for p in restantes if dobrar(p) not in de_sempre or ordena("transformar", p)]


def _trecho(vez: Vez, chamadas: list[Chamada]) -> str:
    """As linhas que tocam no assunto do pedido; se nenhuma toca, todas."""
    linhas = [linha for c in chamadas for linha in vez.pagina(c).strip().splitlines()]
    assunto = " ".join(_assunto(vez.pedido, chamadas))
    no_assunto = [linha for linha in linhas if fora_de(assunto, linha) != conteudo(assunto)]
    return "\n".join(no_assunto or linhas)


def arquivo_que_responde(vez: Vez) -> str | None:
    """Um arquivo pequeno que a pergunta não cita, mas que tem todas as palavras dela."""
    chaves = " ".join(lembranca.chaves(o_que_pergunta(vez.pedido)))
    pasta = vez.caixa.pasta
    pequenos = [
        n for n in pasta.listar()[:ARQUIVOS_ESPIADOS] if (pasta.raiz / n).stat().st_size < 4000
    ]
    for nome in pequenos if chaves else []:
        with suppress(Recusa):
            if not fora_de(chaves, pasta.ler(nome)):
                return nome
    return None
