import ast

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphrec.read.json_text import literal_value

TEXTS = st.text() | st.sampled_from(["Garry's Mod", 'u"None"', "True", "Gru", "\\"])
VALUES = st.recursive(
    TEXTS | st.integers() | st.booleans() | st.none(),
    lambda inner: st.lists(inner) | st.dictionaries(TEXTS | st.integers(), inner),
    max_leaves=8,
)


@given(VALUES)
def test_a_value_is_read_back_from_what_python_prints(value):
    assert literal_value(repr(value)) == value


@pytest.mark.parametrize(
    "text", [r"{u'title': u'Caf\xe9\u2122'}", "['a' 'b', (1, 2),]"]
)
def test_python_2_and_hand_written_literals_are_read_too(text):
    assert literal_value(text) == ast.literal_eval(text)
