"""Guardar, esquecer e responder a partir de um fato."""

import re

from kit.agente import lembranca, mudanca
from kit.agente.busca import Busca
from kit.agente.conferencia import diz_os_fatos
from kit.agente.ditado import ORDEM, fato_ditado
from kit.agente.ferramentas import parece_chamada
from kit.agente.intencao import manda_guardar
from kit.agente.laco import ALEGA_ACAO
from kit.agente.memoria import listar
from kit.agente.montagem import Parte, ao_lado_do_pedido, custo, do_pedido
from kit.agente.perguntas import o_que_pergunta
from kit.agente.portugues import LISTAS, ausentes, conteudo, fora_de, oracoes, ordena, verbo_do_dono
from kit.agente.prompts import molde
from kit.agente.rastro import Chamada
from kit.agente.texto import dobrar, palavras, uma_linha
from kit.agente.vez import Vez
from kit.modelo.trocas import Troca

POSSESSIVOS = {"meu": "Seu", "minha": "Sua", "meus": "Seus", "minhas": "Suas"}
GUARDEI = "Guardei:"
NAO_SEI = "Não sei: você ainda não me contou isso."


def contar_recusa(chamada: Chamada) -> str:
    return f"Não pude fazer isso: {chamada.resultado.removeprefix('recusado: ').rstrip('.')}."


def guardar(vez: Vez, pedido: str, fatos: list[str], busca: Busca) -> str:
    """O fato guardado só tem palavras que o dono escreveu, nunca as do modelo."""
    if troca := mudanca.atualizacao(pedido, fatos, busca):
        antigo, novo = troca
        chamada = vez.usar("atualizar", antigo=antigo, novo=novo)
        feito = f"Atualizei: agora vale “{novo}”, no lugar de “{antigo}”."
    else:
        novo = fato_ditado(pedido)
        chamada, feito = vez.usar("lembrar", fato=novo), f"{GUARDEI} “{novo}”."
    return contar_recusa(chamada) if chamada.recusada else feito


def esquecer(vez: Vez, fatos: list[str], busca: Busca) -> str:
    """Só apaga quando um único fato combina com o que o dono disse."""
    partes = [oracao for oracao in oracoes(vez.pedido) if not manda_guardar(oracao)]
    partes.sort(key=lambda oracao: not ordena("esquecer", oracao))
    depois_do_verbo = re.split(ORDEM, vez.pedido, maxsplit=1, flags=re.IGNORECASE)[-1]
    trechos = [t for t in map(_sem_a_ordem, [vez.pedido, depois_do_verbo, *partes]) if conteudo(t)]
    for lista in (fatos, vez.caixa.memoria.antigos()):
        for trecho in trechos:
            achados = [c.texto for c in lembranca.completos(trecho, lista) if len(c.fatos) == 1]
            achados = [fato for fato in achados if not fora_de(fato, trecho)] or achados
            if len(achados) > 1:
                return f"Não apaguei nada: mais de um fato combina. Qual deles? {listar(achados)}."
            if achados:
                return _apagar(vez, achados[0])
    parecidos = recordar(vez, trechos[0], fatos, busca) if trechos else []
    if len(parecidos) != 1:
        return "Não achei esse fato na memória, então não apaguei nada."
    aprovar = vez.caixa.pasta.aprovar
    if aprovar and aprovar(f"Esquecer “{uma_linha(parecidos[0])}”?") is True:
        return _apagar(vez, parecidos[0])
    return f"Não apaguei nada. Se você quis dizer {listar(parecidos)}, peça com essas palavras."


def _sem_a_ordem(pedido: str) -> str:
    def fica(palavra: str) -> bool:
        e_ordem = ordena("esquecer", f"{palavra} memoria") or ordena("guardar", palavra)
        return not e_ordem and dobrar(palavra).strip(".,:!?") not in LISTAS["da_memoria"]

    return " ".join(filter(fica, pedido.split()))


def _apagar(vez: Vez, fato: str) -> str:
    chamada = vez.usar("esquecer", trecho=fato)
    return contar_recusa(chamada) if chamada.recusada else f"Esqueci: “{fato}”."


def recordar(vez: Vez, pergunta: str, fatos: list[str], busca: Busca) -> list[str]:
    """Os fatos que respondem à pergunta. Nos casos duvidosos, o modelo diz sim ou não."""

    def julgar(fato: str, pedido: str) -> bool:
        duvida = do_pedido(molde("julgar", fato=uma_linha(fato, 500), pedido=pedido))
        return vez.escolher([duvida], ["sim", "não"]) == "sim"

    return lembranca.recordar(pergunta, fatos, busca, julgar)


def responder_com(vez: Vez, fatos: list[str]) -> str:
    """O modelo redige e o código confere. Depois de duas reprovações, o agente cita o fato."""
    vez.resposta.fatos = fatos
    ao_lado = ao_lado_do_pedido([uma_linha(fato, 1000) for fato in fatos])
    teto = min(vez.orcamento.reserva, 2 * custo(ao_lado))
    duvida = o_que_pergunta(vez.pedido)
    pergunta = do_pedido(molde("pergunta", pedido=duvida))
    prefixo = _comeco(fatos[0])
    # Sem ver a pergunta, o modelo só reconta o fato. É o mais seguro quando ela tem palavras
    # que o fato não tem: ele as emendaria no fato, certas ou não.
    tentativas = [[*ao_lado, pergunta], ao_lado]
    if ausentes(lembranca.chaves(duvida), " ".join(fatos)):
        del tentativas[0]
    for partes in tentativas:
        troca, texto = _continuar(vez, partes, prefixo, num_predict=teto)
        if not troca.cortada and diz_os_fatos(texto, fatos, duvida):
            return texto
    vez.resposta.citacao = True
    return f"Você me contou: {listar(fatos)}."


def aconselhar(vez: Vez, fatos: list[str]) -> str:
    """Começar a resposta por "Como você…" obriga o modelo a passar pelo fato. "" se ele falhar."""
    partes = [*ao_lado_do_pedido(fatos), do_pedido(molde("pergunta", pedido=vez.pedido))]
    prefixo = f"Como {_comeco(fatos[0]).lower() or 'você'}"
    troca, texto = _continuar(vez, partes, prefixo, repeat_penalty=1.1)
    inteira = troca.texto.strip() and not troca.cortada
    novidades = fora_de(" ".join(fatos), vez.pedido)
    if not inteira or parece_chamada(texto) or ALEGA_ACAO.search(dobrar(texto)):
        return ""
    if ausentes(novidades, texto) == novidades:  # não passou por fato nenhum
        return ""
    vez.resposta.fatos = fatos
    return texto


def _continuar(vez: Vez, partes: list[Parte], prefixo: str, **opcoes: float) -> tuple[Troca, str]:
    """Escreve o começo da resposta pelo modelo, e devolve o texto inteiro."""
    if prefixo:
        partes = [*partes, Parte("pedido", "Começo da resposta", "assistant", "o kit", prefixo)]
    troca = vez.redigir(partes, **opcoes)
    recomecou = troca.texto.startswith(f"{prefixo} ")  # nem todo molde continua a mensagem
    return troca, f"{'' if recomecou else prefixo} {troca.texto.strip()}".strip()


def _comeco(fato: str) -> str:
    """A primeira palavra da resposta. Sozinho, um modelo pequeno diz "Minha tia" ou "Seu tia"."""
    primeira, segunda = [*palavras(fato), "", ""][:2]
    if possessivo := POSSESSIVOS.get(segunda if primeira in ("o", "a", "os", "as") else primeira):
        return possessivo
    if primeira in ("o", "a", "os", "as"):
        return primeira.capitalize()
    return "Você" if primeira == "eu" or verbo_do_dono(primeira) else ""
