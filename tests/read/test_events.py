import pytest

from graphrec.core.enjoyment import IS_ENJOYED, review_weight
from graphrec.core.merge import merge_reviews


def log(*rows, header="user,game,event"):
    return "\n".join([header, *rows])


def liked(settled):
    reviews = merge_reviews(settled.dataset.reviews)
    return dict(reviews.select("game", "liked").rows())


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["purchase", "Order Completed", "partially_refunded", "review"], {"g": None}),
        (["like", "THUMBS_UP", "favorite"], {"g": 1}),
        (["dislike", "not_interested", "wc-refunded", "Abandoned"], {"g": 0}),
        (["view_item", "addtocart", "Product Clicked", "abandoned cart"], {"g": 0.5}),
        (["Cancelled", "canceled", "voided", "wc-failed"], {}),
    ],
)
def test_an_event_says_how_a_row_counts(load, words, expected):
    settled = load(log(*(f"u{n},g,{word}" for n, word in enumerate(words))))
    assert set(settled.dataset.reviews["liked"]) == set(expected.values())
    assert len(settled.dataset.reviews) + len(settled.skipped) == len(words)
    assert set(settled.skipped["reason"]) == (set() if expected else {"cancelled"})


def test_a_view_counts_less_than_a_purchase(load):
    reviews = load(log("u,a,view", "u,b,purchase")).dataset.reviews
    weights = reviews.select(weight=review_weight(), enjoyed=IS_ENJOYED)
    assert weights.rows() == [(0.3, False), (1, True)]


@pytest.mark.parametrize(
    ("other", "expected"),
    [("user,game\nu,g", None), ("user,game,stars\nu,g,1", 0), (log("u,g,like"), 1)],
)
def test_a_view_gives_way_to_any_other_row_in_any_load(load, other, expected):
    view = load(log("u,g,view")).dataset.reviews
    other = load(other).dataset.reviews
    for loads in ([view, other], [other, view], [view, other, view]):
        stored = merge_reviews(loads[0])
        for arrived in loads[1:]:
            stored = merge_reviews(stored, arrived)
        assert stored["liked"].to_list() == [expected]


def test_a_rating_beats_what_a_later_event_implies(load):
    rated = load("user,game,stars\nu,g,2").dataset.reviews
    bought = load(log("u,g,purchase", "u,h,view")).dataset.reviews
    assert merge_reviews(rated, bought).select("rating", "liked").row(0) == (2, 0.25)


def test_a_refund_undoes_a_stored_purchase(load):
    bought = load(log("u,g,paid", header="user,game,status")).dataset.reviews
    refunded = load(log("u,g,refunded", header="user,game,status")).dataset.reviews
    assert merge_reviews(bought, refunded)["liked"].to_list() == [0]


def test_a_cancellation_undoes_an_earlier_event_but_not_another_order(load):
    rows = ["u,a,purchase", "u,a,cancel", "u,b,cancel", "u,b,purchase"]
    assert list(liked(load(log(*rows)))) == ["b"]
    assert list(liked(load(log(*rows, header="user,game,status")))) == ["a", "b"]


def test_an_orders_status_holds_for_all_its_rows(load):
    rows = ["u,a,voided,1e9", "u,b,,1e9", "u,c,paid,1e9", "u,d,,1e9", "v,e,,1e9"]
    settled = load(log(*rows, header="email,sku,Financial Status,date"))
    assert list(liked(settled)) == ["c", "d", "e"]


def test_a_column_may_be_named_for_its_event(load):
    rows = ["u,a,true,", "u,b,false,", "u,c,0,2020-01-01"]
    settled = load(log(*rows, header="user,game,refunded,cancelled_at"))
    assert liked(settled) == {"a": 0, "b": None}


def test_thumbs_may_come_beside_stars(load):
    rows = ["u,a,dislike,", "u,b,rate,4", "u,c,dropped,5"]
    settled = load(log(*rows, header="user,game,type,rating"))
    assert liked(settled) == {"a": 0, "b": 0.75, "c": 1}


def test_an_unknown_event_is_named(load):
    settled = load(log("u,a,purchase", "u,b,share"))
    assert '"share" counts as a purchase' in settled.notes[0]


def test_review_text_is_not_taken_for_events(load):
    settled = load(log("u,a,I hate it.", "u,b,Love it!", header="user,game,feedback"))
    assert (settled.files[0].ignored, settled.notes) == (("feedback",), ())


@pytest.mark.parametrize(
    ("column", "cell", "options", "hours"),
    [
        ("playtime_forever", 90, [], 1.5),
        ("Playtime (minutes)", 90, [], 1.5),
        ("playtime_forever", 90, ["hours=playtime_forever"], 1.5),
        ("spent", 90, ["minutes=spent"], 1.5),
        ("time_played_mins", 90, [], 1.5),
        ("playtime_seconds", 5400, [], 1.5),
        ("Total playtime (hrs)", 1.5, [], 1.5),
        ("minutes_played_last_week", 90, [], None),
        ("hours", "1.5 hrs on record", [], 1.5),
        ("playtime_forever", 2.25, [], 2.25),
    ],
)
def test_play_time_is_read_in_its_unit(load, column, cell, options, hours):
    settled = load(f"user,game,{column}\nu,g,{cell}", columns=options)
    assert settled.dataset.reviews["hours"].item() == hours
