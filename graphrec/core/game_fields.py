"""The table of a game's fields. Reading, storage, backups and `show` follow it."""

from enum import Enum, auto
from typing import NamedTuple


class Cells(Enum):
    """What a column's cells hold. The reader has one way to read each."""

    ID = auto()
    LINE = auto()
    PARAGRAPHS = auto()
    ADDRESS = auto()
    PRICE = auto()
    YEAR = auto()
    COUNT = auto()
    SCORE = auto()
    KIND = auto()
    SENTIMENT = auto()


class GameField(NamedTuple):
    """A detail that files can give. `name` is also its property on the Game node."""

    name: str
    type: type
    cells: Cells
    # Names of columns that hold it, in lower case and without punctuation. Where a
    # file has several, the first here wins.
    usual_columns: str
    # Whether `show game` lists it among the details.
    is_shown: bool = True
    # What `--column` calls it, if not by its name.
    alias: str | None = None

    @property
    def role(self) -> str:
        return self.alias or self.name


TITLE = GameField(
    "title",
    str,
    Cells.LINE,
    "gametitle gamename producttitle productname itemtitle itemname lineitemname "
    "appname movietitle title name",
    is_shown=False,
)
GAME_FIELDS = (
    TITLE,
    GameField(
        "description",
        str,
        Cells.PARAGRAPHS,
        "gamedescription productdescription description shortdescription "
        "aboutthegame bodyhtml",
    ),
    GameField("url", str, Cells.ADDRESS, "url link producturl storeurl permalink"),
    GameField(
        "image",
        str,
        Cells.ADDRESS,
        "image imageurlhighres imageurl imurl images imagesrc headerimage cover "
        "thumbnail backgroundimage",
    ),
    GameField(
        "price",
        float,
        Cells.PRICE,
        "price variantprice unitprice regularprice lineitemprice itemprice pricefinal "
        "priceoverviewfinalformatted",
    ),
    GameField(
        "year", int, Cells.YEAR, "releaseyear releasedate daterelease released year"
    ),
    # As the shop wrote it. core/stock.py says what it means. A status comes before a
    # quantity, as shops count none of what they sell as downloads.
    GameField(
        "stock",
        str,
        Cells.LINE,
        "instock isinstock stockstatus availability offersavailability gavailability "
        "availabilitystatus inventorystatus availableforsale isavailable available "
        "stock stockquantity stockqty stocklevel stockcount stockonhand currentstock "
        "totalstock unitsinstock quantityinstock qtyinstock quantityavailable "
        "qtyavailable availablequantity availableqty quantityonhand qtyonhand onhand "
        "inventory inventoryquantity inventoryqty inventorylevel inventorycount "
        "totalinventory variantinventoryqty",
    ),
    GameField("edition_of", str, Cells.ID, "editionof", is_shown=False),
    GameField(
        "add_on_of",
        str,
        Cells.ID,
        "addonof dlcof basegame fullgameappid",
        is_shown=False,
    ),
    GameField(
        "stated_kind",
        str,
        Cells.KIND,
        "kind productkind apptype type",
        is_shown=False,
        alias="kind",
    ),
    # What the catalogue says of how the game was received.
    GameField(
        "positive_ratings", int, Cells.COUNT, "positiveratings positivereviews positive"
    ),
    GameField(
        "negative_ratings", int, Cells.COUNT, "negativeratings negativereviews negative"
    ),
    GameField(
        "rating_count",
        int,
        Cells.COUNT,
        "ratingcount ratingscount ratingnumber numratings userreviews reviewcount "
        "numreviews recommendationstotal",
    ),
    GameField(
        "average_rating",
        float,
        Cells.SCORE,
        "positiveratio averagerating avgrating metascore metacriticscore metacritic "
        "criticscore",
    ),
    GameField("sentiment", str, Cells.SENTIMENT, "sentiment reviewscoredesc"),
)


class DerivedField(NamedTuple):
    """A fact that each load works out from the whole catalogue.

    Its `property` on the Game node avoids plain names, which people may use themselves.
    """

    name: str
    type: type
    property: str


DERIVED_FIELDS = (
    DerivedField("kind", str, "product_kind"),
    DerivedField("work", str, "work"),
    DerivedField("series", str, "series_key"),
    # The year of a yearly game, or 0 for durable hardware, whose series is its type.
    # Whoever has a season of a series is offered none that is not newer.
    DerivedField("season", int, "series_year"),
    # The work that an add-on needs. A game whose title goes on from another's has one
    # too, as its owners' behaviour may yet show it to be an add-on.
    DerivedField("base", str, "base_work"),
    DerivedField("reputation", float, "catalogue_quality"),
)
