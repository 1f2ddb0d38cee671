"""As peças resistentes que o `kit.Agente` empresta ao núcleo, durante um pedido."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from kit.agente import oracoes
from kit.agente.ajustes import Ajustes
from kit.agente.contexto import catalogo
from kit.agente.contexto.envio import Escrita, Mensageiro
from kit.agente.contexto.montagem import DA_MEMORIA, Parte, do_pedido
from kit.agente.ferramentas import Ferramenta
from kit.agente.memoria.busca import Busca
from kit.agente.memoria.ferramentas import DaMemoria
from kit.agente.prompts import molde
from kit.agente.rastro import Chamada, Desistiu, Turno
from kit.agente.resposta_crua import e_crua
from kit.agente.sandbox.ferramentas import DE_LEITURA, DaPasta
from kit.base.texto import uma_linha
from kit.modelo.trocas import Json, Troca

TIRAM = ["remover_linha", "mover_linha"]
RESULTADO_CURTO = 120  # até estas letras, o resultado de uma ferramenta do aluno cabe no recibo


@dataclass
class Atendimento:
    """Os métodos estão descritos em nucleo/vez.py."""

    pedido: str
    ajustes: Ajustes
    anterior: Turno
    instrucoes: list[Parte]
    contexto: Callable[[], list[Parte]]
    rotear: oracoes.Rotear
    mensageiro: Mensageiro
    busca: Busca
    memoria: DaMemoria
    pasta: DaPasta
    extras: list[Ferramenta]
    mostrar: Callable[[str], object] | None
    ao_escrever: Escrita | None
    raciocinio: Json
    imagens: Json
    chamadas: list[Chamada] = field(default_factory=list)
    anexos: int = 0  # quantas delas são leituras feitas antes de o modelo agir
    lidas: list[Parte] = field(default_factory=list)  # o que o modelo leu para redigir a resposta

    def enviar(self, partes: list[Parte], campos: Json) -> Troca:
        return self.mensageiro.enviar(partes, campos)

    def falar(self, partes: list[Parte], campos: Json) -> Troca:
        """Só o que vai para o dono leva as imagens e o raciocínio, e chega aos poucos."""
        partes = [replace(p, extra=self.imagens) if p.tipo == "pedido" else p for p in partes]
        troca = self.mensageiro.enviar(partes, self.raciocinio or campos, self.ao_escrever)
        self.lidas = self.mensageiro.rastro.partes
        return troca

    def texto_final(self, troca: Troca) -> str:
        texto = troca.texto.strip()
        if not texto or e_crua(texto):
            raise Desistiu("Falhei: o modelo não deu uma resposta. Tente dizer de outro jeito.")
        if troca.cortada:
            aviso = "A resposta foi cortada no teto de tokens. Para mais, aumente `reserva`."
            self.mensageiro.rastro.avisar(aviso)
            return f"{texto} […]"
        return texto

    def parecidos(self, texto: str, quantos: int) -> list[str]:
        antes = f"{self.anterior.pedido} {self.anterior.resposta}".strip()
        fatos = list(dict.fromkeys(self.busca.memoria.fatos()))
        achados = self.busca.em_ordem(fatos, texto, antes)[:quantos]
        com_o_passado = {". ".join(self.versoes(fato)): fato for fato in achados}
        ficam = self.busca.do_mesmo_assunto(list(com_o_passado), [texto, antes or texto])
        return [com_o_passado[versoes] for versoes in ficam]

    def versoes(self, fato: str) -> list[str]:
        return [fato, *self.busca.memoria.anteriores(fato)[-1:]]

    def anexar(self) -> None:
        for nome in filter(self.pasta.existe, self._em_pauta):
            self.usar(Ferramenta(self.pasta.ler_arquivo), {"nome": nome})
        self.anexos = len(self.chamadas)

    def fiel(self, fato: str) -> str:
        dito = f"{self.anterior.pedido} {self.anterior.resposta} {self.pedido}"
        fato = oracoes.sem_o_inventado(fato, dito) or self.pedido
        return oracoes.sem_a_pergunta(fato[0].upper() + fato[1:], self.rotear)

    def pendentes(self) -> list[str]:
        if self.mensageiro.rastro.tipo != "tarefa":
            return []
        return oracoes.pendentes(self.pedido, self.chamadas[self.anexos :], self.rotear)

    def lembrete(self) -> list[Parte]:
        """Sozinho, o modelo pula uma parte, segue tirando linhas, ou marca a reunião duas vezes."""
        pendentes = self.pendentes()
        if pendentes:
            return [do_pedido(molde("falta", ordem=pendentes[0]))]
        ultima = [chamada.nome for chamada in self.chamadas[-1:] if chamada.recibo]
        pede_uma_coisa = len(oracoes.separar(self.pedido, self.rotear)) == 1
        vigiadas = TIRAM + [ferramenta.nome for ferramenta in self.extras if pede_uma_coisa]
        pode_parar = do_pedido(molde("acabou", pedido=self.pedido))
        return [pode_parar] if set(ultima) & set(vigiadas) else []

    def ferramentas(self, tipo: str) -> list[Ferramenta]:
        """Uma pergunta nunca muda um arquivo, e uma conversa não usa ferramenta nenhuma."""
        inteiros = [c for c in self.chamadas if "[cortado: parte" not in c.resultado]
        if tipo == "consulta":
            return self.pasta.para_ler(_arquivos(inteiros)) + self.do_aluno
        if tipo != "tarefa":
            return [] if tipo in ("conversa", "guardar", "misto") else self.do_aluno
        nomes = filter(self.pasta.existe, self._em_pauta or self.pasta.nomes())
        por_ler = [nome for nome in nomes if nome not in _arquivos(inteiros)]
        ler = [Ferramenta(self.pasta.ler_arquivo, nome=por_ler)] if por_ler else []
        mudar = self.pasta.para_mudar(self._em_pauta)
        # Com `lembrar` sempre à mão, o modelo guarda qualquer coisa.
        ha_um_fato = oracoes.conta_um_fato(self.pedido, self.rotear)
        lembrar = [self.da_memoria("lembrar")] if ha_um_fato else []
        return [*ler, *mudar, *lembrar, *self.do_aluno]

    @property
    def _em_pauta(self) -> list[str]:
        """Os arquivos que o pedido cita. Numa tarefa que não cita nenhum, os do turno anterior."""
        citados = self.pasta.citados()
        if citados or self.mensageiro.rastro.tipo != "tarefa":
            return citados
        return _arquivos(self.anterior.chamadas)

    @cached_property
    def do_aluno(self) -> list[Ferramenta]:
        """As ferramentas do aluno, vigiadas para que não levem um segredo para fora."""
        extras = self.extras
        if catalogo.progressivo(self.ajustes, extras):
            extras = catalogo.provaveis(self.pedido, extras, self.busca)
        vigiar = partial(
            self.mensageiro.confianca.vigiar,
            pedido=self.pedido,
            fatos=self.mensageiro.rastro.fatos,
            aprovar=self.pasta.pasta.aprovar,
        )
        return [ferramenta.com_o_que_existe(self.pedido).sob(vigiar) for ferramenta in extras]

    def da_memoria(self, nome: str) -> Ferramenta:
        return Ferramenta(getattr(self.memoria, nome))

    def usar(self, ferramenta: Ferramenta, argumentos: Json) -> Chamada:
        return self.anotar(ferramenta.chamar(argumentos))

    def anotar(self, chamada: Chamada) -> Chamada:
        """O rastro fica com o resultado inteiro. O modelo, se ele é grande, só com uma parte."""
        rastro = self.mensageiro.rastro
        muda = rastro.tipo == "tarefa" and chamada.nome not in (*DE_LEITURA, *DA_MEMORIA)
        if muda and not chamada.recibo and len(chamada.resultado) <= RESULTADO_CURTO:
            resultado = uma_linha(chamada.resultado).rstrip(".")
            chamada = replace(chamada, recibo=f"Usei {chamada.escrita}: {resultado}.")
        rastro.ferramentas.append(chamada)
        if self.mostrar:
            self.mostrar(str(chamada))
        parte = chamada.argumentos.get("parte")
        numero = parte if isinstance(parte, int) else 1
        texto, qual = self.mensageiro.orcamento.pagina(chamada.resultado, numero)
        if qual:
            fonte = chamada.argumentos.get("nome", chamada.nome)
            rastro.avisar(
                f"Cortei {fonte}, que não cabe no contexto: li só a {qual}. "
                "Para ver outra, diga qual parte você quer."
            )
        self.chamadas.append(replace(chamada, resultado=texto))
        return self.chamadas[-1]


def _arquivos(chamadas: list[Chamada]) -> list[str]:
    de_arquivo = [c for c in chamadas if hasattr(DaPasta, c.nome) and "nome" in c.argumentos]
    return list(dict.fromkeys(c.argumentos["nome"] for c in de_arquivo if not c.recusada))
