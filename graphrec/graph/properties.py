"""The properties that graphrec writes on the user's data, and their types."""

from datetime import datetime

from graphrec.core.game_fields import DERIVED_FIELDS, GAME_FIELDS

# By label or type of relationship, the properties that must be of the right type.
PROPERTY_TYPES: dict[str, dict[str, type]] = {
    "User": {"id": str},
    "Game": {
        "id": str,
        **{field.name: field.type for field in GAME_FIELDS},
        **{field.property: field.type for field in DERIVED_FIELDS},
        "platform_keys": list,
    },
    "Keyword": {"key": str, "name": str, "kind": str},
    "REVIEWED": {
        "order": int,
        "rating": float,
        "liked": float,
        "hours": float,
        "at": datetime,
    },
    "HAS_KEYWORD": {"kinds": list, "taste_weight": float},
}
# These are graphrec's too, but a value of any type does no harm.
_UNTYPED = {
    "Game": ["hidden", "sold_out", "plain_title", "words"],
    "HAS_KEYWORD": ["position"],
}

OWN_PROPERTIES = {
    kind: [*typed, *_UNTYPED.get(kind, ())] for kind, typed in PROPERTY_TYPES.items()
}
