"""Every error of the public API is a GraphrecError that says what was wrong."""

import inspect
import io

import polars as pl
import pytest

import graphrec
from graphrec.api.arguments import parameters_of

REVIEWS = pl.DataFrame(
    {"user": ["ann", "ann", "bob", "bob", "cy"], "game": ["a", "b", "a", "c", "a"]}
)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda s: s.recommend("ann", top="5"), "top is a whole number, not '5'."),
        (lambda s: s.recommend("ann", tpo=5), "no argument tpo. Did you mean top?"),
        (lambda s: s.recommend(liked="a"), "liked takes a list: liked=['a']"),
        (lambda s: s.recommend(liked=[1.5]), "liked holds 1.5, which is not text or"),
        (lambda s: s.similar(), "similar: missing a required argument: 'game'"),
        (lambda s: s.load(5), "sources is text, a path or a data frame, not 5."),
        (lambda s: s.load(REVIEWS.lazy().select("x")), "cannot be collected"),
    ],
)
def test_a_wrong_argument_is_named_before_any_server_starts(call, message, tmp_path):
    with pytest.raises(graphrec.InputError) as error:
        call(graphrec.connect(tmp_path / "home"))
    assert message in str(error.value)
    assert not (tmp_path / "home").exists()


def test_a_fault_in_a_callers_function_is_the_cause_of_a_graphrec_error():
    with pytest.raises(graphrec.UnexpectedError, match="ZeroDivisionError") as error:
        graphrec.connect().load(REVIEWS, dry_run=True, before_training=lambda _: 1 / 0)
    assert isinstance(error.value.__cause__, ZeroDivisionError)


METHODS = [
    name
    for name, _ in inspect.getmembers(graphrec.Store, inspect.isfunction)
    if not name.startswith("_")
]
OF_NO_TYPE = [object(), float("nan"), "\ud800", [object()]]
ODD = [-1, 10**30, "", "\0", [10**30], io.StringIO("a"), pl.DataFrame()]
# These take long, or take the shared server away, whatever their arguments are.
SLOW = {"close", "start", "stop", "load_sample", "train", "report"}


def calls(function, values):
    """Calls in which one argument at a time has each of the values."""
    signature, types = parameters_of(function.__wrapped__)
    right = {"user": "ann", "game": "c", "path": "x.graphml", "games": ["a"]}
    others = {
        name: right.get(name, "a")
        for name, each in signature.parameters.items()
        if name in types and each.default is each.empty and name != "sources"
    }
    quick = {"dry_run": True, "against": "popular", "methods": ["popular"]}
    others |= {name: value for name, value in quick.items() if name in types}
    sources = [REVIEWS] * ("sources" in types)
    for name in types:
        for value in values:
            if name == "sources":
                yield [value], others
            else:
                yield sources, others | {name: value}


def test_every_argument_of_every_function_refuses_a_value_of_no_type(tmp_path):
    store = graphrec.connect(tmp_path / "home")
    for function in graphrec.connect, *(getattr(store, name) for name in METHODS):
        for arguments, options in calls(function, OF_NO_TYPE):
            with pytest.raises(graphrec.InputError):
                function(*arguments, **options)
    assert not (tmp_path / "home").exists()


def test_an_odd_value_of_the_right_type_works_or_is_refused_in_words(
    store, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    store.load(REVIEWS)
    unexplained = []
    for name in sorted(set(METHODS) - SLOW):
        method = getattr(store, name)
        for arguments, options in calls(method, ODD):
            try:
                repr(method(*arguments, **options))
            except (graphrec.UnexpectedError, graphrec.StoreError) as error:
                unexplained.append(f"{name}({options}): {error}")
            except graphrec.GraphrecError:
                pass
    assert unexplained == []
