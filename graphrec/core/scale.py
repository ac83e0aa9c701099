"""The scales that ratings come on."""

from enum import StrEnum


class Scale(StrEnum):
    thumbs = "thumbs"
    stars = "stars"
    ten = "ten"
    percent = "percent"

    @property
    def ends(self) -> tuple[int, int]:
        """The ratings that mean `liked` 0 and `liked` 1. Half a star, or 0 out of ten, also means 0."""
        return {"thumbs": (0, 1), "stars": (1, 5), "ten": (1, 10), "percent": (0, 100)}[
            self.value
        ]
