"""From a request in words, such as "relaxing farming game", to keywords and games.

phrases.py    the text to words, and which of them are negated
topics.py     the runs of words that name a keyword, and the words that are left
evidence.py   which keywords the games that have a word point to
meanings.py   the keywords of one topic, by its spelling and by that evidence
wishes.py     all topics together: what to favour, and what to rule out
"""
