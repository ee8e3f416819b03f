"""Work for the pool that misbehaves according to the file's name."""

import os
import time

from tagger_app.imaging.extraction import Extracted


class Misbehaving:
    def warm_up(self):
        pass

    def extract(self, path):
        if path.name == "dies":
            os._exit(9)
        if path.name == "hangs":
            time.sleep(600)
        if path.name == "raises":
            raise ValueError("odd data")
        return Extracted(path.name.encode(), 1, 1, None, {})
