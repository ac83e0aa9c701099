"""The parameters of each route, with their types and limits.

Whether a value makes sense, such as whether a game exists, is for the store to check.
"""

from typing import TYPE_CHECKING, Annotated, Any, cast

from pydantic import BaseModel, ConfigDict, Field, StrictInt, create_model

from graphrec.options import (
    DEFAULT_TOP,
    LONGEST_LIST,
    LONGEST_NAME,
    MOST_IDS,
    MOST_NAMED,
    SHAPE_OPTIONS,
    Declaration,
    ShapeOptions,
)

Name = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME)]
Names = Annotated[list[Name], Field(max_length=MOST_NAMED)]
NamesOrNumbers = Annotated[list[Name | StrictInt], Field(max_length=MOST_IDS)]
User = Annotated[Name, Field(description="A user's id.")]
Game = Annotated[Name, Field(description="An id, or a title in any case.")]
Top = Annotated[int, Field(ge=1, le=LONGEST_LIST, description="How many to list.")]


class Parameters(BaseModel):
    # If it were ignored, a misspelt filter would give a list that looks right.
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


def _type_and_field(declaration: Declaration) -> Any:
    """An option of graphrec/options.py, as pydantic's create_model takes a field."""
    option = declaration.option
    field_type = list[Name] | None if option.repeatable else declaration.type
    field = Field(
        option.default,
        alias=option.alias,
        description=option.help,
        ge=option.low,
        le=option.high,
        max_length=option.most_values,
    )
    return field_type, field


# ListOptions has a field for each option that every list takes, such as `top` and
# `with`. A type checker cannot follow a class that is made at run time.
if TYPE_CHECKING:

    class ListOptions(Parameters): ...

else:
    ListOptions = create_model(
        "ListOptions",
        __base__=Parameters,
        **{name: _type_and_field(each) for name, each in SHAPE_OPTIONS.items()},
    )


def list_options(request: ListOptions) -> ShapeOptions:
    """The request's list options, as keyword arguments for the store."""
    given = request.model_dump(include=set(SHAPE_OPTIONS), exclude_none=True)
    return cast(ShapeOptions, given)


# The models below have no docstrings, which would appear in /openapi.json. pydantic
# puts the fields of the last base class first, and /docs shows them in that order.


class Taste(Parameters):
    user: Name | None = Field(None, description="A user's id.")
    liked: Names = Field([], description="Games to go by: ids or titles.")
    disliked: Names = Field([], description="Games to steer away from: ids or titles.")
    keyword: Names = Field([], description="Keywords to lean towards.")
    about: Name | None = Field(
        None, description='What to look for, in words: "relaxing farming game".'
    )


class OfUser(Parameters):
    user: User


class OfGame(Parameters):
    game: Game


class OfUserAndGame(OfGame, OfUser):
    pass


class MayFallBack(Parameters):
    fallback: bool = Field(
        False,
        description="Pass over unknown users, games and words. If nothing is left to "
        "go by, give the trending list.",
    )


class Recommend(ListOptions, MayFallBack, Taste):
    pass


class RecommendByBody(Recommend):
    model_config = ConfigDict(
        json_schema_extra={
            "examples": [{"liked": ["Portal 2"], "with": ["PC"], "top": 5}]
        }
    )

    library: str | NamesOrNumbers | None = Field(
        None,
        description="A player's games: the text of a file, such as Steam's owned-games "
        "JSON, or a list of titles and ids. It is not stored.",
    )


class Similar(ListOptions, MayFallBack, OfGame):
    pass


class OnlyNew(Parameters):
    new: bool = Field(False, description="Only new releases.")


class Trending(ListOptions, OnlyNew):
    pass


class Explain(ListOptions, OfUserAndGame):
    pass


class Search(Parameters):
    text: Name
    top: Top = DEFAULT_TOP


class Keywords(Parameters):
    text: str = Field("", max_length=LONGEST_NAME)
    top: Top = DEFAULT_TOP


class Games(Parameters):
    game: Names = Field(description="Ids or titles.")


class KeywordGroups(Parameters):
    top: Top = DEFAULT_TOP


class NewReview(OfUserAndGame):
    model_config = ConfigDict(
        json_schema_extra={
            "examples": [{"user": "u1", "game": "Portal 2", "rating": 5}]
        }
    )

    rating: float | None = Field(None, description="On the store's scale.")
    hours: float | None = Field(None, description="Hours played.")
