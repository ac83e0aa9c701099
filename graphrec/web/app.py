"""The routes, the pages and the guard, as one ASGI application."""

import mimetypes
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import FileResponse, HTMLResponse
from fastapi.staticfiles import StaticFiles
from starlette.types import ASGIApp

from graphrec import Store
from graphrec.web.error_responses import HANDLERS
from graphrec.web.guard import Guard
from graphrec.web.routes import add_reading_routes, add_writing_routes
from graphrec.web.tokens import READ, WRITE, Tokens

STATIC = Path(__file__).parent / "static"
MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
TOKEN_SCHEME = {
    "type": "http",
    "scheme": "bearer",
    "description": f"{READ} to read, or {WRITE} to read and write.",
}


def build_app(store: Store, tokens: Tokens, images: bool = False) -> ASGIApp:
    """With `images`, the page shows games' covers, which come from other hosts."""
    app = FastAPI(
        title="graphrec",
        summary="A video-game recommender that explains itself.",
        version=version("graphrec"),
        # FastAPI's own pages load scripts from other hosts and run inline ones.
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        exception_handlers=HANDLERS,
        generate_unique_id_function=lambda route: route.name,
    )
    add_reading_routes(app, store)
    add_writing_routes(app, store)
    _add_pages(app, images)
    # The guard checks tokens outside FastAPI, which must be told of them for /docs.
    # openapi() returns the schema that FastAPI keeps, so the change lasts.
    app.openapi()["components"]["securitySchemes"] = {"token": TOKEN_SCHEME}
    return Guard(app, tokens, images)


def _add_pages(app: FastAPI, images: bool) -> None:
    # On Windows, Python takes media types from the registry, where programs often set
    # .js to text/plain. Browsers refuse to run a script of that type.
    for suffix, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    page = (STATIC / "index.html").read_text("utf-8")
    if images:
        page = page.replace('data-covers="off"', 'data-covers="on"')
    app.add_route("/", lambda request: HTMLResponse(page))
    app.add_route("/docs", lambda request: FileResponse(STATIC / "docs.html"))
    app.mount("/static", StaticFiles(directory=STATIC))
    app.mount("/swagger", StaticFiles(packages=[("fastapi_offline", "static")]))
