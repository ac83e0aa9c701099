"""What requests may hold. The store checks what the values mean."""

from typing import Annotated, Any, cast

from pydantic import BaseModel, ConfigDict, Field, create_model

from graphrec.options import (
    DEFAULT_TOP,
    LONGEST_LIST,
    LONGEST_NAME,
    MOST_NAMED,
    SHAPE_OPTIONS,
    Declaration,
    ShapeOptions,
)

Name = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME)]
User = Annotated[Name, Field(description="A user's id.")]
Game = Annotated[Name, Field(description="An id, or a title in any case.")]
Top = Annotated[int, Field(ge=1, le=LONGEST_LIST, description="How many to list.")]


class Request(BaseModel):
    # A misspelt filter would otherwise give a list that looks right.
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


def _as_field(declaration: Declaration) -> Any:
    option = declaration.option
    kind = list[Name] | None if option.repeatable else declaration.type
    field = Field(
        option.default,
        alias=option.alias,
        description=option.help,
        ge=option.low,
        le=option.high,
        max_length=option.most_values,
    )
    return kind, field


# It has a field for each of the options that every list takes.
Shaped: Any = create_model(
    "Shaped",
    __base__=Request,
    **{name: _as_field(declaration) for name, declaration in SHAPE_OPTIONS.items()},
)


def shape_of(request: BaseModel) -> ShapeOptions:
    given = request.model_dump(include=set(SHAPE_OPTIONS), exclude_none=True)
    return cast(ShapeOptions, given)


class Taste(Request):
    user: Name | None = Field(None, description="A user's id.")
    liked: list[Name] = Field(
        [], max_length=MOST_NAMED, description="Games to go by: ids or titles."
    )
    disliked: list[Name] = Field(
        [],
        max_length=MOST_NAMED,
        description="Games to steer away from: ids or titles.",
    )
    keyword: list[Name] = Field(
        [], max_length=MOST_NAMED, description="Keywords to lean towards."
    )


class OfUser(Request):
    user: User


class OfGame(Request):
    game: Game


class OfBoth(OfGame, OfUser):
    pass


class Recommend(Shaped, Taste):  # type: ignore[misc]
    model_config = ConfigDict(
        json_schema_extra={
            "examples": [{"liked": ["Portal 2"], "with": ["PC"], "top": 5}]
        }
    )


class Similar(Shaped, OfGame):  # type: ignore[misc]
    pass


class Explain(Shaped, OfBoth):  # type: ignore[misc]
    pass


class Search(Request):
    text: Name
    top: Top = DEFAULT_TOP


class Keywords(Request):
    text: str = Field("", max_length=LONGEST_NAME)
    top: Top = DEFAULT_TOP


class NewReview(OfBoth):
    model_config = ConfigDict(
        json_schema_extra={
            "examples": [{"user": "u1", "game": "Portal 2", "rating": 5}]
        }
    )

    rating: float | None = Field(None, description="On the store's scale.")
    hours: float | None = Field(None, description="Hours played.")
