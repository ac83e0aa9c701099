"""What a column's name says of its role. column_roles.py checks it by the values."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from graphrec.core.game_fields import GAME_FIELDS

# The columns that are read for each role.
Roles = dict[str, list[str]]

THUMB_NAMES = "recommended recommend isrecommended votedup thumbsup thumbs liked"
# These stand in for the id of a user who has no account.
GUEST_NAMES = (
    "customeremail useremail buyeremail billingemail email emailaddress "
    "userpseudoid anonymousid visitorid"
)
# Spelled as `plain_name` leaves them. Where a file has several, the first here wins.
_USUAL_NAMES = {
    "user": "userid reviewerid customerid playerid steamid authorsteamid accountid "
    f"memberid clientid buyerid authorid uid user customer player {GUEST_NAMES} "
    "profileid username reviewer buyer client member author",
    "game": "parentasin gameid productid itemid appid steamappid movieid asin sku "
    "productsku itemsku lineitemsku variantsku productcode stockcode game product "
    "item movie titleid gameslug id",
    "title": "",
    "rating": "rating overall stars starrating userrating reviewrating reviewscore "
    f"score {THUMB_NAMES}",
    "hours": "hours hoursplayed playtimehours playtimeh playhours hoursonrecord",
    "minutes": "minutes minutesplayed playtimeminutes playtimemin playtimeforever "
    "authorplaytimeforever playtimeatreview authorplaytimeatreview",
    "action": "behavior behaviour behaviorname",
    "date": "unixreviewtime timestamp datetime reviewdate reviewedat orderdate "
    "orderedat purchasedate purchasedat playedat ratedat date createdat created "
    "timestampcreated dateposted posted reviewtime time at eventtimestamp lastplayed "
    "rtimelastplayed",
    "category": "keywords keyword category categories categoryraw itemcategory genre "
    "genres themes gamemodes platform platforms producttype specs",
    "tag": "tags tag steamspytags populartags usertags producttags",
    "maker": "developer developers publisher publishers brand itembrand maker makers "
    "studio manufacturer vendor store",
} | {each.role: each.usual_columns for each in GAME_FIELDS}
NAMES = {role: names.split() for role, names in _USUAL_NAMES.items()}
ROLE_OF = {name: role for role, names in NAMES.items() for name in names}

# All columns of these roles are read, and not only the best.
ROLES_WITH_MANY = ("category", "tag", "maker", "action")
PLAY_TIME = ("hours", "minutes")
REVIEW_ROLES = ("user", "rating", *PLAY_TIME, "action", "date")
# Play time is in seconds if its name has one of these words.
SECONDS = "seconds|secs?"

# A column such as "Cancelled at" is named for an event, which happened if it is filled.
EVENT_NAME = re.compile(r"^(is )?(cancell?ed|refunded|returned)( at| on| date)?$")
# Objects whose fields count as those of the record that holds them.
WRAPPERS = {"data", "response", "result", "node", "_source"}
WRAPPERS |= {"properties", "attributes", "fields", "relationships"}
GAME_LISTS = {"games", "items", "products", "apps", "library", "lineitems"}
# The column for the JSON key that a list of records lay under.
KEY = "outer key"
# After a dot, as in "user.name", these say nothing of the review or its game.
VAGUE_NAMES = {"id", "name", "title", "type", "url", "description", "date", "score"}
# RecBole's headers state a type, as in "user_id:token", and MongoDB's in "user.$oid".
TYPE_SUFFIX = re.compile(r":(token|float)(_seq)?$|\.\$\w+$")


@lru_cache(4096)
def words_of(name: str) -> str:
    """A name such as "postedDate" or "POSTED_DATE" as "posted date"."""
    name = unicodedata.normalize("NFKC", TYPE_SUFFIX.sub("", name))
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return " ".join(re.findall(r"[^\W_]+", spaced.casefold()))


@lru_cache(4096)
def plain_name(name: str) -> str:
    """A name without case or punctuation, spelled as a usual name if it is one."""
    whole = words_of(name).replace(" ", "")
    without_unit = words_of(re.sub(r"\(.*\)\s*$", "", name)).replace(" ", "")
    for spelling in (whole, without_unit):
        if spelling in ROLE_OF:
            return spelling
    # A flattened object's field, such as "properties.sku" or "author.hours".
    if path := re.fullmatch(r"(?:\w+\.)*(\w+)\.(\w+)", name):
        owner = plain_name(path[1])
        field = plain_name(path[2])
        if field not in VAGUE_NAMES and ROLE_OF.get(field) in _roles_within(owner):
            return field
    return without_unit


def _roles_within(owner: str) -> set[str]:
    """The roles that the fields of an object of this name can have."""
    if ROLE_OF.get(owner) == "user":
        return {"user", "hours", "minutes"}
    if ROLE_OF.get(owner) == "game" or owner in GAME_LISTS:
        return NAMES.keys() - REVIEW_ROLES
    return set(NAMES) if owner in WRAPPERS else set()


@lru_cache(4096)
def usual_role(column: str) -> str | None:
    return ROLE_OF.get(plain_name(column))


def usual_roles(columns: Iterable[str]) -> Roles:
    """The columns that have a usual name for each role, best first."""
    roles: Roles = {}
    for column in columns:
        if role := usual_role(column):
            roles.setdefault(role, []).append(column)
    for role, found in roles.items():
        found.sort(key=lambda column: NAMES[role].index(plain_name(column)))
    return roles
