"""Making a store ready for Neo4j Browser."""

from graphrec.api.communities import need_communities
from graphrec.api.connection import Connection, browser_guide
from graphrec.errors import BusyError, NotReadyError
from graphrec.graph.communities import point_guide_at
from graphrec.graph.users import need_user
from graphrec.results import BrowserLogin


def prepare_browser(connection: Connection, user: str | None) -> BrowserLogin:
    database, server = connection.database, connection.server
    need_user(database, user)
    point_guide_at(database, user)
    try:
        need_communities(database, connection.progress)
    except (BusyError, NotReadyError) as error:
        connection.progress.note(f"Some of the guide's pictures will be empty. {error}")
    if server is None:
        return BrowserLogin(database.uri)
    if not server.has_guide(browser_guide()):
        connection.progress.note(
            "The server has another release's guide. "
            "To renew it: graphrec stop, then graphrec browser"
        )
    return BrowserLogin(server.uri, server.browser, "neo4j", server.password_file)
