"""O caminho guiado: o código decide o que consegue, e o modelo só escolhe entre o que sobra."""

import re

from kit.agente import acoes_de_arquivo as arquivos
from kit.agente import acoes_de_ferramenta as ferramentas
from kit.agente import acoes_de_memoria as memoria
from kit.agente import intencao, laco, lembranca, mudanca
from kit.agente.busca import Busca, por_palavras
from kit.agente.memoria import listar
from kit.agente.montagem import do_pedido
from kit.agente.perguntas import e_pergunta, fala_do_dono, o_que_pergunta, pede_conselho
from kit.agente.plano import Plano, planejar
from kit.agente.portugues import ausentes, conteudo, especificas, ordena, seres, valores
from kit.agente.texto import dobrar
from kit.agente.vez import Vez

RELACIONADO = 0.3  # o cosseno a partir do qual um fato acompanha um pedido de conselho


def guiar(vez: Vez, fatos: list[str], busca: Busca) -> str:
    """Leva o pedido a uma ação, das mais explícitas para as mais duvidosas."""
    pedido = vez.pedido
    plano = planejar(pedido, vez.caixa.pasta.listar())
    dita_um_fato = re.match(r"\W*(lembr|memoriz)\w+(-se)?( de)? que\b", dobrar(pedido))
    if plano and (plano.destino or not dita_um_fato):
        return _com_arquivos(vez, plano, fatos, busca)
    if intencao.manda_guardar(pedido):
        return memoria.guardar(vez, pedido, fatos, busca)
    if ordena("listar", pedido):
        return arquivos.listar(vez)

    pergunta = e_pergunta(pedido) and not intencao.manda_esquecer(pedido)
    if pergunta and (achados := lembranca.com_as_palavras(o_que_pergunta(pedido), fatos)):
        return memoria.responder_com(vez, achados)

    provaveis = ferramentas.provaveis(pedido, list(vez.caixa.extras.values()), busca)
    propria = "conversar"
    if intencao.manda_esquecer(pedido):
        propria = "esquecer"
    elif vez.ajustes.guardar_sem_pedir and not pergunta and _e_novidade(pedido, fatos, busca):
        propria = "guardar"
    acao = ferramentas.decidir(vez, ferramentas.passos(pedido)[0], provaveis, propria)

    if acao in vez.caixa.extras:
        return ferramentas.usar(vez, vez.caixa.extras[acao], busca)
    if acao == "guardar":
        return memoria.guardar(vez, pedido, fatos, busca)
    if acao == "esquecer":
        return memoria.esquecer(vez, fatos, busca)
    if pergunta and not pede_conselho(pedido):
        return _responder(vez, fatos, busca)
    return _conversar(vez, fatos, busca)


def _com_arquivos(vez: Vez, plano: Plano, fatos: list[str], busca: Busca) -> str:
    resposta = arquivos.cumprir(vez, plano, fatos)
    tambem = re.search(r"\be (?:depois )?((?:lembr|memoriz|guard)\w+ que .+)", vez.pedido)
    return f"{resposta}\n{memoria.guardar(vez, tambem[1], fatos, busca)}" if tambem else resposta


def _e_novidade(pedido: str, fatos: list[str], busca: Busca) -> bool:
    """Algo novo sobre o dono, ou a mudança de algo que já sabíamos."""
    return intencao.conta_um_fato(pedido) or bool(mudanca.atualizacao(pedido, fatos, busca))


def _responder(vez: Vez, fatos: list[str], busca: Busca) -> str:
    """Uma pergunta que nenhum fato respondeu ao pé da letra."""
    pedido = o_que_pergunta(vez.pedido)
    if linhas := lembranca.com_as_palavras(pedido, _ja_dito(vez)):
        return memoria.responder_com(vez, linhas)
    if nome := arquivos.arquivo_que_responde(vez):
        return arquivos.cumprir(vez, Plano([nome]), fatos)
    if re.search(r"\b(sabe|lembra|guardou|guardado)\w* (de|sobre) mim\b", dobrar(vez.pedido)):
        vez.resposta.fatos = fatos[-10:]
        return f"Você me contou: {listar(fatos[::-1])}." if fatos else memoria.NAO_SEI
    parecidos = por_palavras(pedido, fatos, 3)
    conhecidos = {v for fato in parecidos if seres(fato) or "chama" in fato for v in valores(fato)}
    pessoal = fala_do_dono(pedido) or not conhecidos.isdisjoint(conteudo(pedido))
    em_parte = any(lembranca.com_as_palavras(p, fatos) for p in lembranca.subperguntas(pedido))
    if not pessoal and not em_parte:
        return _conversar(vez, fatos, busca)
    achados = memoria.recordar(vez, pedido, fatos, busca)
    return memoria.responder_com(vez, achados) if achados else memoria.NAO_SEI


def _ja_dito(vez: Vez) -> list[str]:
    """As frases do dono, dos resumos e dos recados que ainda cabem no contexto."""
    cabem, _ = vez.orcamento.caber([*vez.base, do_pedido(vez.pedido)])
    # Quem responde por um fato guardado é a memória: ele pode ter sido editado ou esquecido.
    guardados = {p.grupo for p in cabem if p.texto.startswith(memoria.GUARDEI)}
    ditas = [p for p in cabem if p.papel == "user" and p.grupo not in guardados]
    textos = [p.texto for p in ditas if p.tipo in ("conversa", "temporarias")]
    separador = r"\n|(?<=[.!?;]) |, (?=[^,.]+ é )"  # um resumo pode vir numa frase só
    frases = [frase for texto in textos for frase in re.split(separador, texto)]
    return [frase for frase in frases if not e_pergunta(frase) and not frase.endswith(":")]


def _conversar(vez: Vez, fatos: list[str], busca: Busca) -> str:
    """Conversa livre, sem ferramentas. Um pedido de conselho leva junto as preferências do dono."""
    if pede_conselho(vez.pedido):
        preferencias = _preferencias(vez.pedido, fatos, busca)
        if preferencias and (conselho := memoria.aconselhar(vez, preferencias)):
            return conselho
    return laco.rodar(vez, [do_pedido(vez.pedido)])


def _preferencias(pedido: str, fatos: list[str], busca: Busca) -> list[str]:
    candidatos = busca.candidatos(pedido, fatos, 3)
    cossenos = dict(zip(candidatos, busca.semelhanca(candidatos, [pedido]), strict=True))
    citados = [f for f in candidatos if ausentes(especificas(f), pedido) != especificas(f)]
    relacionados = [f for f in citados or candidatos if cossenos[f] >= RELACIONADO] or citados
    return sorted(relacionados, key=lambda fato: -cossenos[fato])[:2]
