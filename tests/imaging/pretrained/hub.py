"""A stand-in for the Hub, on this machine."""

import hashlib
import random
import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

from huggingface_hub import constants

from tagger_app.imaging.pretrained.models import WEIGHTS, Model, PublishedFile

CONTENT = random.Random(0).randbytes(3_000_000)
SMALL = Model(
    "small",
    "maker/small",
    "0" * 40,
    (PublishedFile(WEIGHTS, len(CONTENT), hashlib.sha256(CONTENT).hexdigest()),),
    (),
)


class Hub(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.content = CONTENT
        self.status = None  # of an error to answer with
        self.breaks_after = None
        self.honours_ranges = True
        self.starts = []  # the first byte that each request asked for


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server
        start = int(re.fullmatch(r"bytes=(\d+)-", self.headers["Range"])[1])
        hub.starts.append(start)
        if hub.status:
            self.send_error(hub.status)
            return
        body = hub.content[start:] if hub.honours_ranges else hub.content
        self.send_response(206 if hub.honours_ranges else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[: hub.breaks_after])

    def log_message(self, *arguments):
        pass


@contextmanager
def local_hub(monkeypatch, cache):
    """Every download goes to the yielded server, and the Hugging Face cache is `cache`."""
    with Hub() as hub:
        endpoint = f"http://127.0.0.1:{hub.server_port}"
        template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, endpoint)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "ENDPOINT", endpoint)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(cache))
        threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield hub
        finally:
            hub.shutdown()
