"""A page's text and links as lines, within a fixed budget of memory."""

import re
from collections import deque
from collections.abc import Iterator
from itertools import chain

from carragent_crawler.extract.text import tidy

SEAM = "\x00"  # an inline tag, which may fall inside a word
GAP = "\x01"  # the edge of a link or an image, which doesn't
LONGEST_LINE = 2000
# In characters. Menus are at the top of a page and contact details at the bottom.
_TOP, _MIDDLE, _BOTTOM = 150_000, 20_000, 80_000
_OVERHEAD = 50
_WORTH_KEEPING = re.compile(r"@|olicit|ollicit|OLICIT|OLLICIT|marchage|rospection|ontact")
_JOINT = re.compile(r"(?<=[^\s\x00\x01])[\x00\x01]++(?=[\w(+])")
_EMAIL_END = re.compile(r"@[\w.-]+\.(?:com|ca|fr|net|org)$|(?:\b[Ee]-?mail|\b[Cc]ourriel)$")
_EMAIL_START = re.compile(r"[\w.-]{4,64}@")

Anchor = tuple[str, str]
Line = tuple[str, list[Anchor]]


class Lines:
    """Keeps the top of a page, its bottom, and the lines between that bear on contact."""

    def __init__(self) -> None:
        self._top: list[Line] = []
        self._bottom: deque[tuple[Line, int]] = deque()
        self._top_size = self._middle_size = self._bottom_size = 0

    def __iter__(self) -> Iterator[Line]:
        return chain(self._top, (line for line, _ in self._bottom))

    def add(self, text: str, anchors: list[Anchor]) -> None:
        start = 0
        while len(text) - start > LONGEST_LINE:
            end = start + LONGEST_LINE
            end = max(text.rfind(" ", end - 200, end), text.rfind("\n", end - 200, end), 0) or end
            self._add(joined(text[start:end]), [])
            start = end
        self._add(joined(text[start:]), anchors)

    def _add(self, text: str, anchors: list[Anchor]) -> None:
        if not text and not anchors:
            return
        size = _OVERHEAD + len(text)
        for href, label in anchors:
            size += _OVERHEAD + len(href) + len(label)
        if self._top_size < _TOP:
            self._top.append((text, anchors))
            self._top_size += size
            return
        self._bottom.append(((text, anchors), size))
        self._bottom_size += size
        while self._bottom_size > _BOTTOM and len(self._bottom) > 1:
            line, size = self._bottom.popleft()
            self._bottom_size -= size
            if self._middle_size < _MIDDLE and _WORTH_KEEPING.search(line[0]):
                self._top.append(line)
                self._middle_size += size


def joined(text: str) -> str:
    """Text that ran across inline tags, with a space wherever a word ends at one."""
    text = text.strip(" \t\r\n\x00\x01")
    if SEAM in text or GAP in text:
        text = _JOINT.sub(_joint, text).replace(SEAM, "").replace(GAP, "")
    return tidy(text)


def _joint(joint: re.Match[str]) -> str:
    left = joint.string[max(0, joint.start() - 40) : joint.start()]
    right = joint.string[joint.end() : joint.end() + 65]
    last, first = left[-1], right[0]
    if last in "'’(«-/@_+":
        apart = False
    elif GAP in joint[0] or last in ":,":
        apart = True
    elif last.isdigit() and first.isdigit():
        apart = left[-4:].isdigit() and right[:2].isdigit()
    elif last.isdigit():
        apart = not first.isalpha() or right[:3].isalpha()
    elif last.islower():
        apart = not first.islower() or _EMAIL_END.search(left) is not None
    else:
        apart = last.isupper() and left[-3:].isalpha() and _EMAIL_START.match(right) is not None
    return " " if apart else ""
