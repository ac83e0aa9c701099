"""The methods by name, and the parser of "user-knn:similarity=pearson,k=20"."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import Field, fields
from typing import Any, get_args

from graphrec.errors import InputError
from graphrec.evaluation import HYBRID
from graphrec.methods.association import GameRules, KeywordRules
from graphrec.methods.bayes import Bayes
from graphrec.methods.clusters import Clusters
from graphrec.methods.content_knn import ContentKnn
from graphrec.methods.contract import Method
from graphrec.methods.ease import Ease
from graphrec.methods.factorisation import Als, Uv
from graphrec.methods.item2vec import Item2Vec, Thesis
from graphrec.methods.knn import ItemKnn, UserKnn
from graphrec.methods.popular import Popular
from graphrec.methods.profiles import Genre, Tfidf
from graphrec.methods.training_data import TrainingData

POPULAR = "popular"
METHODS: dict[str, type[Method]] = {
    POPULAR: Popular,
    "item2vec": Item2Vec,
    "thesis": Thesis,
    "user-knn": UserKnn,
    "item-knn": ItemKnn,
    "clusters": Clusters,
    "uv": Uv,
    "als": Als,
    "ease": Ease,
    "tfidf": Tfidf,
    "genre": Genre,
    "content-knn": ContentKnn,
    "bayes": Bayes,
    "rules": KeywordRules,
    "game-rules": GameRules,
}
# What `evaluate` runs unless told otherwise.
USUAL = (POPULAR, "item2vec", "thesis", "item-knn", "uv", "als", "ease", "tfidf")


def parse(typed: str) -> Method:
    """The unfitted method that "NAME" or "NAME:option=value,..." means."""
    kind, given = _parsed(typed)
    return kind(**given)


def grid_of(typed: str, data: TrainingData) -> dict[str, Sequence[Any]]:
    """The values to tune each option over, but for those that `typed` sets."""
    kind, given = _parsed(typed)
    # Without ratings or hours, every value of these options gives the same lists.
    is_moot = {"feedback": not data.graded, "ratings": not data.rated}
    grid = {
        option.name: get_args(option.type) or option.metadata["grid"]
        for option in fields(kind)
        if option.name not in given and not is_moot.get(option.name)
    }
    return {name: values for name, values in grid.items() if values}


def _parsed(typed: str) -> tuple[type[Method], dict[str, Any]]:
    name, _, options = (part.strip() for part in typed.partition(":"))
    if name == HYBRID:
        raise InputError(f'Write "{HYBRID}" alone, not "{typed}": it has no options.')
    if name not in METHODS:
        choices = ", ".join([HYBRID, *METHODS])
        raise InputError(f'No method is named "{name}". Choose from: {choices}.')
    known = {option.name: option for option in fields(METHODS[name])}
    given = {}
    for setting in filter(None, options.split(",")):
        key, _, text = (part.strip() for part in setting.partition("="))
        if key not in known:
            choices = f"Choose from: {', '.join(known)}." if known else "It has none."
            raise InputError(f'{name} has no option "{key}". {choices}')
        if key in given:
            raise InputError(f"{typed}: {key} is given twice.")
        given[key] = _value(name, known[key], text)
    return METHODS[name], given


def _value(method: str, option: Field[Any], text: str) -> str | float:
    """The text as a value of the option: a choice of its Literal, or a number."""
    if choices := get_args(option.type):
        if text in choices:
            return text
        wanted = f"one of {', '.join(choices)}"
    else:
        low, high = option.metadata["range"]
        kind = int if option.type is int else float
        try:
            if low <= kind(text) <= high:
                return kind(text)
        except ValueError:
            pass
        wanted = f"a {'whole ' if kind is int else ''}number from {low} to {high}"
    raise InputError(
        f'{method}: {option.name} is {wanted}, not "{text}". '
        f"Example: {method}:{option.name}={option.default}"
    )


def runnable(names: Iterable[str], data: TrainingData) -> list[str]:
    return [name for name in names if not parse(name).lacks(data)]


def as_typed(name: str, options: Mapping[str, object]) -> str:
    """What to type for a method with these options. Defaults are left unsaid."""
    kind, _ = _parsed(name)
    settings = ",".join(
        f"{key}={value:g}" if isinstance(value, float) else f"{key}={value}"
        for key, value in options.items()
        if value != getattr(kind, key)
    )
    return f"{name.partition(':')[0].strip()}:{settings}".removesuffix(":")


def need_runnable(method: Method, typed: str, data: TrainingData) -> Method:
    """Return the method, unless the data lacks what it needs."""
    if missing := method.lacks(data):
        others = ", ".join([HYBRID, *runnable(METHODS, data)])
        raise InputError(
            f"{typed} needs {missing}, and this data has none. "
            f"These can run on it: {others}."
        )
    return method
