"""What the names in the report mean, for a reader who has not seen the manual."""

PART_MEANINGS = {
    "next": "People reviewed the game soon after one of the user's games.",
    "together": "People who have the user's games tend to have this one too.",
    "text": "Its description, makers or title are like those of the user's games.",
    "vector": "Its item2vec vector is close to those of the user's games.",
    "keywords": "It shares keywords with the user's games. Rare ones count more.",
    "quality": "The people who have it enjoyed it.",
    "popular": "It is widely or lately played. This part has no weight of its own.",
}

# The hybrid, and the methods that `evaluate` runs by default.
METHOD_MEANINGS = {
    "hybrid": "graphrec's own method, which adds up the parts above.",
    "popular": "The most reviewed games, whoever asks.",
    "item2vec": (
        "The games nearest to the mean vector of the user's games, by plain item2vec. "
        'These are not the hybrid\'s vectors of "As item2vec trains", nor the same '
        "held-out reviews, so the two recalls differ."
    ),
    "thesis": (
        "Plain item2vec, with a bonus for the user's commonest keywords. "
        "After Crawford, 2019."
    ),
    "item-knn": "The games that most often have the same reviewers as the user's.",
    "uv": "The games with the highest rating that matrix factorisation predicts.",
    "als": "Matrix factorisation of who has what, by alternating least squares.",
    "ease": "A linear model that predicts each game from the user's other games.",
    "tfidf": "The games whose keywords and text are most like those of the user's.",
}
