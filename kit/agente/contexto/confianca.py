"""Em que texto confiar. Vale para as duas formas de chamar ferramentas.

Só o dono dá ordens. Um recado, um e-mail, um arquivo ou o resultado de uma ferramenta é texto
alheio: o modelo pode lê-lo, mas pode também obedecer a ele, e por isso o código desconfia.
"""

import json
import re
from collections.abc import Iterable

from kit.agente.contexto.emails import remetente
from kit.agente.contexto.montagem import Parte
from kit.agente.sandbox.pasta import Aprovar, Barrado
from kit.base.texto import contem, palavras, uma_linha, valores
from kit.modelo.trocas import Json

LINK = re.compile(r"(?:https?://|www\.)[^\s<>()\[\]\"“”]*[^\s<>()\[\]\"“”.,;:!?]", re.IGNORECASE)


class Confianca:
    """Anota os textos alheios que o modelo leu nesta conversa. Cortá-los não desfaz a leitura."""

    def __init__(self) -> None:
        self.fontes: list[str] = []

    def leu(self, partes: Iterable[Parte]) -> None:
        alheias = [parte.origem for parte in partes if parte.alheia]
        self.fontes = list(dict.fromkeys(self.fontes + alheias))

    def autorizar(self, pergunta: str, aprovar: Aprovar | None) -> None:
        """Depois de um texto alheio, só o dono aprova uma mudança na memória ou nos arquivos."""
        aviso = f"O agente leu um texto de fora ({', '.join(self.fontes)}). {pergunta}"
        if self.fontes and not (aprovar and aprovar(aviso) is True):
            raise Barrado("depois de ler um texto de fora, isso precisa da aprovação do dono")

    def vigiar(
        self, nome: str, argumentos: Json, pedido: str, fatos: list[str], aprovar: Aprovar | None
    ) -> None:
        """Uma ferramenta pode mandar para fora o que recebe.

        O dono decide se ela leva algo da memória, ou um endereço, que ele não escreveu no pedido.
        """
        dados = " ".join(map(str, argumentos.values()))
        enderecos = LINK.findall(dados) + [palavra for palavra in dados.split() if "@" in palavra]
        novos = [endereco for endereco in enderecos if not contem(pedido, endereco)]
        if novos or any(_revela(dados, fato, pedido) for fato in fatos):
            escritos = uma_linha(json.dumps(argumentos, ensure_ascii=False))
            self.autorizar(f"Chamar {nome} com {escritos}?", aprovar)

    def sem_links_inventados(self, resposta: str, partes: list[Parte]) -> str:
        """Um link montado pelo modelo pode levar um segredo a quem o dono visitar."""
        lidos = {link for parte in partes for link in LINK.findall(parte.texto)}
        limpa = LINK.sub(lambda link: link[0] if link[0] in lidos else "[link removido]", resposta)
        return limpa if self.fontes else resposta


def _revela(texto: str, fato: str, pedido: str) -> bool:
    """O texto traz um nome ou um número do fato, ou duas palavras dele, que o pedido não tinha?"""
    dele = (set(palavras(fato)) & set(palavras(texto))) - set(palavras(pedido))
    return (
        any(contem(" ".join(dele), v) for v in valores(fato)) or sum(len(p) > 4 for p in dele) > 1
    )


def com_a_fonte(resposta: str, partes: list[Parte]) -> str:
    """Se a resposta traz um nome ou um número que só um e-mail tinha, ela diz de quem ele veio."""
    if not (caixa := next((parte for parte in partes if parte.origem == "emails/"), None)):
        return resposta
    do_dono = " ".join(p.texto for p in partes if p.origem in ("o dono", "memoria.json"))
    dados = valores(resposta) + [palavra for palavra in resposta.split() if "@" in palavra]
    novos = [dado for dado in dados if not contem(do_dono, dado)]
    emails = [e for e in caixa.texto.splitlines()[1:] if any(contem(e, dado) for dado in novos)]
    de = " e de ".join(dict.fromkeys(map(remetente, emails)))
    return f"{resposta} [Quem diz isso é um e-mail de {de}, e não você.]" if de else resposta
