"""As ferramentas que mudam a memória. Cada uma deixa um recibo, e pode ser desfeita."""

from collections.abc import Callable
from dataclasses import dataclass, field

from kit.agente.agenda.datas import Relogio, datar
from kit.agente.memoria.arquivo import Memoria, essencia, listar
from kit.agente.memoria.ultima import Mudanca
from kit.agente.rastro import Feito
from kit.agente.sandbox.pasta import Aprovar
from kit.base.texto import contem, palavras, uma_linha
from kit.erros import Recusa


@dataclass(frozen=True)
class DaMemoria:
    """`autorizar` levanta uma recusa se a mudança precisa do dono e ele não aprova."""

    memoria: Memoria
    relogio: Relogio
    autorizar: Callable[[str], None]
    aprovar: Aprovar | None
    mudanca: Mudanca = field(default_factory=Mudanca)  # tudo o que este pedido mudou
    esquecidos: list[str] = field(default_factory=list)  # o que deve sair também da conversa

    def lembrar(self, fato: str, no_lugar_de: str = "") -> str:
        """Guarda na memória um fato sobre o dono."""
        fato = uma_linha(datar(fato, self.relogio()))
        if no_lugar_de and essencia(no_lugar_de) != essencia(fato):
            self.autorizar(f"Trocar “{uma_linha(no_lugar_de)}” por “{fato}”?")
            resultado = self._trocar(no_lugar_de, fato)
            self.esquecidos.append(no_lugar_de)
            return Feito(resultado, f"Anotei: “{fato}”. Saiu: {listar([no_lugar_de])}.")
        if essencia(fato) in map(essencia, self.memoria.fatos()):
            return Feito(self.memoria.lembrar(fato), f"Isso eu já sabia: “{fato}”.")
        self.autorizar(f"Guardar “{fato}”?")
        resultado = self.memoria.lembrar(fato)
        self._anotar([fato], [])
        return Feito(resultado, f"Anotei: “{fato}”.")

    def esquecer(self, fato: str, manter: str = "") -> str:
        """Apaga um fato da memória, menos a parte a `manter`."""
        self.autorizar(f"Esquecer “{uma_linha(fato)}”?")
        recibo = f"Esqueci: {listar([fato])}."
        if palavras(manter) and set(palavras(manter)) < set(palavras(fato)):
            self.esquecidos.append(" ".join(p for p in fato.split() if not contem(manter, p)))
            return Feito(self._trocar(fato, manter), f"{recibo} Ficou: {listar([manter])}.")
        self.esquecidos.append(fato)
        if self._quer_apagar_de_vez(fato):
            for anterior in self.memoria.anteriores(fato):
                self.esquecidos.append(anterior)
                self.memoria.apagar_antigo(anterior)
            self.memoria.ultima.anotar(self.mudanca)
            return Feito(self.memoria.esquecer(fato), f"{recibo} Foi apagado de vez.")
        resultado = self.memoria.arquivar(fato)
        self._anotar([], [fato])
        return Feito(resultado, recibo)

    def desfazer(self) -> str:
        """Desfaz a última mudança na memória."""
        ultima, fatos = self.memoria.ultima.ler(), self.memoria.fatos()
        antigos = self.memoria.antigos()
        saem = [fato for fato in ultima.entraram if fato in fatos]  # uma edição à mão vence
        voltam = [fato for fato in ultima.sairam if fato in antigos]
        if not saem and not voltam:
            raise Recusa("não há uma mudança na memória para desfazer")
        listas = {"Voltou": voltam, "Saiu": saem}
        efeito = " ".join(
            f"{rotulo}: {listar(quais)}." for rotulo, quais in listas.items() if quais
        )
        self.autorizar(f"Desfazer a última mudança na memória? {efeito}")
        for fato in voltam:
            self.memoria.restaurar(fato)
        for fato in saem:
            self.memoria.arquivar(fato)
        self.esquecidos.extend(saem)
        self._anotar(voltam, saem)
        return Feito(f"desfeito. {efeito}", f"Desfiz a última mudança. {efeito}")

    def _trocar(self, antigo: str, novo: str) -> str:
        ja_estava = essencia(novo) in map(essencia, self.memoria.fatos())
        resultado = self.memoria.atualizar(antigo, novo)
        self._anotar([] if ja_estava else [uma_linha(novo)], [antigo])
        return resultado

    def _anotar(self, entraram: list[str], sairam: list[str]) -> None:
        self.mudanca.entraram += entraram
        self.mudanca.sairam += sairam
        self.memoria.ultima.anotar(self.mudanca)

    def _quer_apagar_de_vez(self, fato: str) -> bool:
        """Se o fato teve outros valores, como uma senha velha, o dono pode apagá-los junto."""
        anteriores = self.memoria.anteriores(fato)
        if not anteriores or not self.aprovar:
            return False
        pergunta = f"“{uma_linha(fato)}” já foi {listar(anteriores)}. Apagar tudo de vez?"
        return self.aprovar(pergunta) is True
