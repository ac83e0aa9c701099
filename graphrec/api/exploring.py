"""The store's methods for looking around: communities, Browser and exports."""

from dataclasses import asdict
from pathlib import Path

from graphrec.api.communities import need_communities
from graphrec.api.connection import Connection, browser_guide
from graphrec.communities import BrowserLogin, Community, CommunityView, Exported
from graphrec.editions import words
from graphrec.errors import BusyError, NotFoundError, NotReadyError, file_errors
from graphrec.graph.communities import point_guide_at, read_communities, read_members
from graphrec.graph.ranking import need_user
from graphrec.graph.state import read_state
from graphrec.ids import Id, as_id
from graphrec.shape import need_length


class Exploring:
    _connection: Connection

    def communities(self) -> list[Community]:
        """Groups of games that the same people play, the largest first. The first call makes and stores them."""
        need_communities(self._connection.database, self._connection.progress)
        return read_communities(self._connection.database)

    def community(self, community: str | int, top: int = 10) -> CommunityView:
        """A community by its id, or by words of its name, keywords or titles, with its most reviewed games."""
        need_length(top)
        first, *others = _meant(self.communities(), str(community))
        if others:
            self._connection.progress.note(f'"{community}": took community {first.id}, of {len(others) + 1} that fit.')
        return CommunityView(**asdict(first), best=read_members(self._connection.database, first.id, top))

    @file_errors()
    def browser(self, user: Id | None = None) -> BrowserLogin:
        """Make the store ready for Neo4j Browser, with its guide about `user`, and return how to log in."""
        database, server, progress = self._connection.database, self._connection.server, self._connection.progress
        read_state(database).need_games()
        user = as_id(user)
        need_user(database, user)
        point_guide_at(database, user)
        try:
            need_communities(database, progress)
        except (BusyError, NotReadyError) as error:
            progress.note(f"Some of the guide's pictures will be empty. {error}")
        if server is None:
            return BrowserLogin(database.uri)
        if not server.has_guide(browser_guide()):
            progress.note("The server has another release's guide. To renew it: graphrec stop, then graphrec browser")
        return BrowserLogin(server.uri, server.browser, "neo4j", server.password_file)

    @file_errors()
    def save_for_browser(self, folder: str | Path) -> list[Path]:
        """Write the style, guide and favourites to import into another Browser. They hold nothing from the store."""
        from graphrec.api.exporting import save_for_browser

        return save_for_browser(Path(folder))

    @file_errors()
    def export(self, path: str | Path, *, user: Id | None = None, game: Id | None = None) -> Exported:
        """Write the graph, or its part around `user` or `game`, to .graphml, or the game vectors to .kv or .vec."""
        from graphrec.api.exporting import export

        return export(self._connection, Path(path), as_id(user), as_id(game))

    @file_errors()
    def report(self, path: str | Path) -> None:
        """Write one HTML file on the data, the map of games, the model and how methods compare. It takes minutes."""
        from graphrec.api.exporting import write_report

        write_report(self._connection, Path(path))


def _meant(communities: list[Community], text: str) -> list[Community]:
    """Those that fit in the most exact way that any does."""
    typed = set(words(text).split())

    def holds(*terms: str) -> bool:
        return bool(typed) and typed <= set(words(" ".join(terms)).split())

    found = (
        [each for each in communities if str(each.id) == text.strip()]
        or [each for each in communities if each.name.casefold() == text.casefold()]
        or [each for each in communities if holds(each.name)]
        or [each for each in communities if holds(*each.keywords, *each.words)]
    )
    if not found:
        raise NotFoundError(f'No community has the id or name "{text}". `graphrec show communities` lists them.')
    return found
