"""The scales that ratings come on."""

from enum import StrEnum


class Scale(StrEnum):
    thumbs = "thumbs"
    stars = "stars"
    ten = "ten"
    percent = "percent"

    @property
    def ends(self) -> tuple[int, int]:
        """The ratings that mean `liked` 0 and `liked` 1.

        A lower rating, such as half a star or 0 out of ten, also means 0.
        """
        return _ENDS[self]


_ENDS = {
    Scale.thumbs: (0, 1),
    Scale.stars: (1, 5),
    Scale.ten: (1, 10),
    Scale.percent: (0, 100),
}
