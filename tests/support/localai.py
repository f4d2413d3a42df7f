"""A stand-in for the site's LocalAI page, on loopback."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

SECRET = "hush-8c1f0b"


@contextmanager
def mock_site(*pages):
    """Yields its address, and the answers of each poll. A page is text, a status or a function."""
    polls = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            prefix = "x-match-"
            headers = {name.lower(): value for name, value in self.headers.items()}
            polls.append({k[len(prefix) :]: v for k, v in headers.items() if k.startswith(prefix)})
            page = pages[len(polls) - 1] if len(polls) <= len(pages) else 404
            if callable(page):
                return page(self)
            body = (page if isinstance(page, str) else f"no {self.path}").encode()
            self.send_response(200 if isinstance(page, str) else page, f"about {self.path}")
            self.send_header("Content-Length", str(len(body)))
            self.send_header("Location", self.path)
            self.end_headers()
            return self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/api/user77/{SECRET}/localai", polls
        finally:
            server.shutdown()
