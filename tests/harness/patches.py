"""The receiving end of parts that come as differences, written as the browser's is."""

import re

ROW = ' data-key="'


class Patches:
    def __init__(self):
        self.held = {}

    def applied(self, frame):
        """The frame with every part as whole HTML."""
        if frame.get("whole"):
            self.held = {}
        for id in frame.get("gone", ()):
            del self.held[id]
        return frame | {"parts": list(map(self._whole, frame["parts"]))} if "parts" in frame else frame

    def _whole(self, part):
        if isinstance(part, dict):
            rows = self.held[part["id"]].split(ROW)
            runs = ([piece] if isinstance(piece, str) else rows[slice(*piece)] for piece in part["pieces"])
            part = ROW.join(row for run in runs for row in run)
        self.held[re.search(r' id="([^"]+)"', part)[1]] = part
        return part
