"""Uma dúzia de ferramentas pequenas, para medir esquemas completos contra progressivos."""

import random
import tempfile
from collections.abc import Callable
from statistics import mean

from kit.agente.agente import Agente
from kit.agente.ajustes import Ajustes
from kit.avaliacao.estatistica import Placar
from kit.modelo.espera import com_progresso


def somar(a: float, b: float) -> float:
    """Soma dois números."""
    return a + b


def porcentagem(taxa: float, valor: float) -> float:
    """Calcula uma porcentagem de um valor."""
    return taxa * valor / 100


def dividir_conta(total: float, pessoas: int) -> float:
    """Divide a conta de um restaurante entre várias pessoas."""
    return round(total / pessoas, 2)


def celsius_para_fahrenheit(graus: float) -> float:
    """Converte uma temperatura de Celsius para Fahrenheit."""
    return graus * 9 / 5 + 32


def milhas_para_km(milhas: float) -> float:
    """Converte uma distância de milhas para quilômetros."""
    return round(milhas * 1.609, 1)


def calcular_imc(peso: float, altura: float) -> float:
    """Calcula o índice de massa corporal."""
    return round(peso / altura**2, 1)


def contar_letras(palavra: str) -> int:
    """Conta as letras de uma palavra."""
    return len(palavra)


def inverter_texto(texto: str) -> str:
    """Escreve um texto de trás para frente."""
    return texto[::-1]


def em_maiusculas(texto: str) -> str:
    """Passa um texto para letras maiúsculas."""
    return texto.upper()


def rolar_dado(lados: int) -> int:
    """Rola um dado."""
    return random.Random(lados).randint(1, lados)


def e_primo(numero: int) -> str:
    """Diz se um número é primo."""
    return (
        "sim" if numero > 1 and all(numero % d for d in range(2, int(numero**0.5) + 1)) else "não"
    )


def em_binario(numero: int) -> str:
    """Escreve um número em binário."""
    return f"{numero:b}"


PEDIDOS: dict[Callable[..., object], str] = {
    somar: "quanto dá 318 mais 47?",
    porcentagem: "quanto é 15 por cento de 240?",
    dividir_conta: "o jantar deu 186 e somos 4, quanto cada um paga?",
    celsius_para_fahrenheit: "passe 31 graus para Fahrenheit",
    milhas_para_km: "26 milhas são quantos quilômetros?",
    calcular_imc: "qual é o IMC de quem pesa 70 e mede 1.75?",
    contar_letras: "quantas letras tem paralelepípedo?",
    inverter_texto: "como fica amor ao contrário?",
    em_maiusculas: "deixe atenção em caixa alta",
    rolar_dado: "jogue um dado de 20 lados",
    e_primo: "91 é primo?",
    em_binario: "represente 37 na base dois",
}


def medir_esquemas(esquemas: str) -> str:
    """Um pedido para cada ferramenta, cada um numa conversa nova."""
    certas, tokens, segundos = [], [], []
    with tempfile.TemporaryDirectory() as casa:
        for funcao in com_progresso(list(PEDIDOS)):
            agente = Agente(
                casa, ferramentas=PEDIDOS, ajustes=Ajustes(esquemas=esquemas, reserva=64)
            )
            resposta = agente.responder(PEDIDOS[funcao])
            certas.append([c.nome for c in resposta.ferramentas[:1]] == [funcao.__name__])
            tokens += [troca.tokens_lidos for troca in resposta.trocas[:1]]
            segundos.append(resposta.segundos)
    return (
        f"{esquemas}: escolha certa em {Placar.de(certas)}; {mean(tokens):.0f} tokens no primeiro "
        f"pedido, em média; {sum(segundos):.0f} s ao todo"
    )
