import polars as pl
from hypothesis import given
from hypothesis import strategies as st

from graphrec.core.dataset import GAMES, REVIEWS, Dataset
from graphrec.core.merge import k_core, merge_reviews


def reviews(*rows):
    """Rows of (user, game, rating, at)."""
    return pl.DataFrame(
        [(user, game, rating, None, None, at) for user, game, rating, at in rows],
        REVIEWS,
        orient="row",
    )


def listed(table):
    return table.select("game", "rating", "at").rows()


def test_a_history_is_ordered_by_date_then_by_arrival():
    merged = merge_reviews(
        reviews(("u", "c", None, 9), ("u", "b", None, 5), ("u", "a", None, 5))
    )
    assert merged.select("game", "order").rows() == [("b", 0), ("a", 1), ("c", 2)]


def test_an_undated_review_follows_all_that_arrived_before_it():
    merged = merge_reviews(
        reviews(
            ("u", "a", None, None),
            ("u", "b", None, 9),
            ("u", "c", None, None),
            ("u", "d", None, 5),
        )
    )
    assert merged["game"].to_list() == ["a", "d", "b", "c"]


def test_the_later_review_wins_whichever_arrives_first():
    old, new = reviews(("u", "a", 1.0, 5)), reviews(("u", "a", 4.0, 9))
    assert (
        listed(merge_reviews(old, new))
        == listed(merge_reviews(new, old))
        == [("a", 4.0, 9)]
    )


def test_an_undated_review_does_not_undo_a_dated_one():
    assert listed(
        merge_reviews(reviews(("u", "a", 4.0, 9)), reviews(("u", "a", 1.0, None)))
    ) == [("a", 4.0, 9)]


def test_what_the_winner_leaves_blank_is_kept():
    assert listed(merge_reviews(reviews(("u", "a", 4.0, 5), ("u", "a", None, 9)))) == [
        ("a", 4.0, 9)
    ]


ROWS = st.lists(
    st.tuples(
        st.sampled_from("uv"),
        st.sampled_from("abcde"),
        st.none() | st.sampled_from([1.0, 5.0]),
        st.none() | st.integers(1, 4),
    ),
    max_size=10,
)


@given(ROWS, ROWS)
def test_merging_the_same_rows_again_changes_nothing(stored, arrived):
    once = merge_reviews(merge_reviews(reviews(*stored)), reviews(*arrived))
    assert merge_reviews(once, reviews(*arrived)).equals(once)


def test_a_core_is_pruned_until_everyone_has_enough():
    # Dropping game c leaves w with one review, and dropping w leaves d with one, and so
    # on back to x.
    pairs = ["ua", "ub", "va", "vb", "wc", "wd", "xd", "xa", "ua"]
    games = pl.DataFrame([{"id": game} for game in "abcde"], GAMES)
    kept = k_core(
        Dataset(reviews(*((user, game, None, None) for user, game in pairs)), games), 2
    )
    assert ["".join(pair) for pair in kept.reviews.select("user", "game").rows()] == [
        "ua",
        "ub",
        "va",
        "vb",
        "ua",
    ]
    assert kept.games["id"].to_list() == ["a", "b"]
