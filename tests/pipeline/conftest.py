import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.server.body
        self.send_response(self.server.status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if self.server.cuts_off else body)

    def log_message(self, *arguments):
        """Keep the tests' output clean."""


@pytest.fixture
def server(monkeypatch):
    """A web server on loopback. Set `body`, `status` and `cuts_off` to choose its answer."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.body, server.status, server.cuts_off = b"gene\ta\nXIST\t1\n" * 1000, 200, False
        server.url = f"http://127.0.0.1:{server.server_port}/counts.tsv"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()
