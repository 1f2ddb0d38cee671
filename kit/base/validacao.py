"""Os erros do Pydantic, ditos em português."""

from pydantic import ValidationError

from kit.base.texto import uma_linha

FRASES = {
    "missing": "está faltando",
    "extra_forbidden": "não existe",
    "unexpected_keyword_argument": "não existe",
    "json_invalid": "não é um JSON válido",
    "literal_error": "precisa ser {expected}",
    "union_tag_invalid": "precisa ser {expected_tags}",
    "union_tag_not_found": "precisa ter {discriminator}",
    "greater_than_equal": "precisa ser pelo menos {ge}",
    "less_than_equal": "precisa ser no máximo {le}",
    "value_error": "{error}",
    "string_too": "tem o tamanho errado",
    "string_type": "precisa ser um texto",
    "int_": "precisa ser um número inteiro",
    "float_": "precisa ser um número",
    "bool_": "precisa ser true ou false",
    "list_": "precisa ser uma lista",
    "dict_": "precisa ser um objeto",
    "model_": "precisa ser um objeto",
    "date": "precisa ser uma data como 2027-03-31T14:00",
}


def explicar(erro: ValidationError) -> str:
    """Uma frase para cada um dos primeiros problemas, com o nome do campo."""
    frases = []
    for problema in erro.errors()[:3]:
        tipo = problema["type"]
        frase = next((f for t, f in FRASES.items() if tipo.startswith(t)), "tem um valor inválido")
        frase = frase.format(**problema.get("ctx", {})).replace("' or '", "' ou '")
        campo = uma_linha(".".join(map(str, problema["loc"])), 80)
        frases.append(f"`{campo}` {frase}" if campo else frase)
    return "; ".join(frases)
