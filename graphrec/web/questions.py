"""What requests may hold. The store checks what the values mean."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from graphrec.shape import LONGEST_LIST, LONGEST_NAME, MOST_NAMED, ShapeOptions

MOST_FILTERS = 20
MOST_IDS = 100_000

Name = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME)]
User = Annotated[Name, Field(description="A user's id.")]
Game = Annotated[Name, Field(description="An id, or a title in any case.")]
Top = Annotated[int, Field(ge=1, le=LONGEST_LIST, description="How many to list.")]


class Question(BaseModel):
    # A misspelt filter would otherwise give a list that looks right.
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class Shaped(Question):
    top: Top = 10
    with_: list[Name] = Field(
        [], alias="with", max_length=MOST_FILTERS, description='Only games with all of these. "PC|Wii" is either.'
    )
    without: list[Name] = Field([], max_length=MOST_FILTERS, description="Only games with none of these keywords.")
    among: list[Name] | None = Field(None, max_length=MOST_IDS, description="Only the games with these ids.")
    exclude: list[Name] = Field([], max_length=MOST_IDS, description="None of the games with these ids.")
    editions: bool = Field(False, description="Allow other editions of a game.")
    diversity: float = Field(0, ge=0, le=1, description="How hard to push like games apart.")
    popularity: float | None = Field(None, ge=0, le=1, description="From 0 (hidden gems) to 1 (the likeliest next).")
    kind: Literal["game", "add-on", "hardware", "other", "all"] | None = Field(
        None, description="What kind of product to list. By default games or, for /similar, the kind asked about."
    )

    def shape(self) -> ShapeOptions:
        return ShapeOptions(
            top=self.top,
            with_=self.with_,
            without=self.without,
            among=self.among,
            exclude=self.exclude,
            editions=self.editions,
            diversity=self.diversity,
            popularity=self.popularity,
            kind=self.kind,
        )


class Taste(Question):
    user: Name | None = Field(None, description="A user's id.")
    liked: list[Name] = Field([], max_length=MOST_NAMED, description="Games to go by: ids or titles.")
    disliked: list[Name] = Field([], max_length=MOST_NAMED, description="Games to steer away from: ids or titles.")
    keyword: list[Name] = Field([], max_length=MOST_NAMED, description="Keywords to lean towards.")


class OfUser(Question):
    user: User


class OfGame(Question):
    game: Game


class OfBoth(OfGame, OfUser):
    pass


class Recommend(Shaped, Taste):
    model_config = ConfigDict(json_schema_extra={"examples": [{"liked": ["Portal 2"], "with": ["PC"], "top": 5}]})


class Similar(Shaped, OfGame):
    pass


class Explain(Shaped, OfBoth):
    pass


class Search(Question):
    text: Name
    top: Top = 10


class Keywords(Question):
    text: str = Field("", max_length=LONGEST_NAME)
    top: Top = 10


class NewReview(OfBoth):
    model_config = ConfigDict(json_schema_extra={"examples": [{"user": "u1", "game": "Portal 2", "rating": 5}]})

    rating: float | None = Field(None, description="On the store's scale.")
    hours: float | None = Field(None, description="Hours played.")
