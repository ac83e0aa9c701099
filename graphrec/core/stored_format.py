"""The format number of stores and backups. cypher/recommend.cypher checks it too."""

from graphrec.errors import StoreError

FORMAT = 3


def need_known_format(number: int, what: str) -> None:
    if number > FORMAT:
        raise StoreError(
            f"{what} has format {number}, and this release reads up to {FORMAT}. "
            "Upgrade graphrec."
        )
