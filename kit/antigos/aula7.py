"""O que o agente.py da aula 7 já ofereceu: um `kit.Agente`, e as peças do agente por tipos.

O `responder` usa o código do próprio arquivo, para que uma mudança do aluno valha. Só o programa
que mexe nas peças antigas é atendido pelo agente antigo, o único que as entende.
"""

import copy
import importlib.util
from collections.abc import Callable, Iterable
from types import ModuleType
from typing import Any

from kit.agente.agente import Agente
from kit.agente.rastro import Resposta
from kit.agente.sandbox.aprovacao import perguntar
from kit.curso.programa import Mostrar, Responder, acompanhar


class RespostaEmPar(tuple[str, int]):
    """Uma tupla de verdade, que busca `.texto`, `.ferramentas` e o resto na resposta completa."""

    completa: Resposta

    def __getattr__(self, nome: str) -> Any:
        if nome.startswith("_"):  # o `copy` e o `pickle` perguntam antes de haver a completa
            raise AttributeError(nome)
        return getattr(self.completa, nome)


class DoArquivo:
    """O `responder` do arquivo, aceitando tudo o que o do `kit.Agente` aceitava."""

    def __init__(self, nomes: dict[str, Any], antigo: ModuleType) -> None:
        self._nomes, self._antigo, self._de_hoje = nomes, antigo, nomes["responder"]
        pecas = ["TIPOS", "OFERTAS", "REGRA", "EXEMPLOS", "cliente"]
        self._de_fabrica = {nome: nomes[nome] for nome in pecas}
        self._de_fabrica |= {nome: copy.deepcopy(nomes[nome]) for nome in ("TIPOS", "OFERTAS")}

    def responder(
        self,
        pedido: str,
        mostrar: Mostrar | None = print,
        *,
        ao_escrever: Callable[[str], None] | None = None,
        imagens: Iterable[bytes] = (),
    ) -> RespostaEmPar:
        if imagens := list(imagens):  # o código da aula só lê texto
            agente = self._nomes["agente"]
            resposta = agente.responder(pedido, mostrar, ao_escrever=ao_escrever, imagens=imagens)
        else:
            resposta = acompanhar(self._quem_atende(), pedido, mostrar)
            if ao_escrever:  # o texto chega num pedaço só
                ao_escrever(resposta.texto)
        par = RespostaEmPar((resposta.texto, resposta.rodadas))
        par.completa = resposta
        return par

    def _quem_atende(self) -> Responder:
        pecas = {nome: self._nomes[nome] for nome in self._de_fabrica}
        if pecas == self._de_fabrica:
            return self._de_hoje  # type: ignore[no-any-return]
        vars(self._antigo).update(pecas)
        self._antigo.FUNCOES.update(self._nomes["FUNCOES"])
        return self._antigo.responder  # type: ignore[no-any-return]


def com_os_nomes_antigos(nomes: dict[str, Any]) -> None:
    """Põe nos `nomes` do arquivo os que lhe faltam, e um `responder` com os argumentos de antes.

    Quem mede um arquivo dá as ferramentas do caso ao dono do método `responder`, se ele as aceita.
    Como este método não é do `agente`, elas não vão parar num agente que não está sendo medido.
    """
    receita = importlib.util.find_spec("kit.antigos.aula7_por_tipos")
    assert receita and receita.loader
    antigo = importlib.util.module_from_spec(receita)  # cada arquivo mexe na sua cópia
    receita.loader.exec_module(antigo)
    faltam = {nome for nome in vars(antigo).keys() - nomes.keys() if not nome.startswith("_")}
    nomes.update({nome: getattr(antigo, nome) for nome in faltam})
    nomes["agente"] = Agente(".", aprovar=perguntar)
    nomes["responder"] = DoArquivo(nomes, antigo).responder
