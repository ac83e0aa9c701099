"""A reverse proxy that serves graphrec under a path prefix."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

POLL_SECONDS = 0.01


@contextmanager
def proxy(client, prefix):
    """Pass requests under `prefix` to an httpx client's server, without the prefix.

    Gives the prefix's address, and a list of the paths that were asked outside it.
    """
    strays = []

    class Handler(BaseHTTPRequestHandler):
        def forward(self):
            if not self.path.startswith(prefix):
                strays.append(self.path)
                self.send_error(404)
                return
            headers = {name.lower(): value for name, value in self.headers.items()}
            headers["x-forwarded-host"] = headers.pop("host")
            # Browsers send this to loopback, but not to other hosts without TLS.
            headers.pop("sec-fetch-site", None)
            response = client.request(
                self.command,
                "/" + self.path.removeprefix(prefix),
                headers=headers,
                content=self.rfile.read(int(headers.get("content-length", 0))),
            )
            self.send_response_only(response.status_code)
            for name, value in response.headers.items():
                self.send_header(name, value)
            self.send_header("connection", "close")
            self.end_headers()
            self.wfile.write(response.content)

        do_GET = do_POST = forward

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[POLL_SECONDS]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{prefix}", strays
        finally:
            server.shutdown()
