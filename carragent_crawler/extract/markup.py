"""One pass over HTML, without a tree."""

import re
from collections.abc import Callable, Mapping
from functools import partial

from lxml import etree  # type: ignore[import-untyped]

from carragent_crawler.extract.lines import GAP, SEAM, Anchor, Lines, joined
from carragent_crawler.extract.text import tidy
from carragent_crawler.urls import LONGEST_URL

FAX_ICON = "📠"
_CHUNK, _DEEPEST, _MOST_PIECES = 2048, 200, 5000
_MOST_NOTES, _LONGEST_NOTE, _MOST_JSON = 60, 500, 300_000
_INLINE = frozenset({
    "abbr", "b", "bdi", "bdo", "big", "code", "em", "font", "i", "mark", "nobr", "s", "small",
    "span", "strong", "sub", "sup", "time", "u", "wbr",
})  # fmt: skip
_APART = frozenset({"a", "area", "img", "input", "label", "path", "picture", "svg", "use"})
_UNSEEN = frozenset({
    "datalist", "iframe", "noembed", "noframes", "noscript", "script", "select", "style", "svg",
    "template", "textarea", "title",
})  # fmt: skip
_NOTABLE = _UNSEEN | {"a", "area", "base", "h1", "h2", "h3", "html", "img", "meta"}
_HIDING = re.compile(r"display ?: ?none|left: ?-999")
_HIDING_CLASS = re.compile(r"w-condition-invisible|w-form-(?:done|fail)")
_REVEALED = re.compile(r"tab|modal|pop|panel|accord|collaps|page|section|slide|menu|wrap|content")
_LOGO_CLASS = re.compile(r"logo|brand|site-?title|site-?name")
_TELLING_CLASS = re.compile(rf"fax|__cf_email__|w-cond|w-form|{_LOGO_CLASS.pattern}")
_CLOAKING = re.compile(r"var addy|Cryptmailto|@['\"] ?\+ ?['\"a-z]|&#64;['\"]")

Attributes = Mapping[str, str]


class Markup:
    """A parser target that collects lines, links, JSON-LD, and short notes by kind."""

    def __init__(self, html: str) -> None:
        self.lines = Lines()
        self.notes: dict[str, list[str]] = {}
        self.json_ld: list[str] = []
        self._text: list[str] = []
        self._anchors: list[Anchor] = []
        self._captures: dict[str, list[str]] = {}
        self._endings: list[tuple[int, Callable[[], object]]] = []
        self._depth = self._json_size = 0
        self._unseen: list[str] = []
        start = 0
        while start < len(html):
            start = self._parse(html, start)

    def _parse(self, html: str, start: int) -> int:
        """Stops early where unclosed tags pile up: libxml2 searches them at each stray end tag."""
        parser = etree.HTMLParser(target=self, huge_tree=True, encoding="utf-8")
        while start < len(html) and self._depth < _DEEPEST:
            end = html.find("<", start + _CHUNK, start + 4 * _CHUNK)
            end = start + 4 * _CHUNK if end < 0 else end
            parser.feed(html[start:end].encode(errors="replace"))
            start = end
            # Text can come a character at a time, and each piece takes memory.
            if len(self._text) > _MOST_PIECES:
                self._end_line()
            for pieces in self._captures.values():
                del pieces[_MOST_PIECES:]
        parser.close()
        return start

    def start(self, tag: str, attributes: Attributes) -> None:
        self._depth += 1
        self._separate(tag)
        if tag in _NOTABLE:
            self._start_notable(tag, attributes)
        if not attributes:
            return
        if (classes := attributes.get("class")) and _TELLING_CLASS.search(classes):
            self._start_class(tag, classes)
        style = attributes.get("style", "")
        if "hidden" in attributes or (("none" in style or "99" in style) and _HIDING.search(style)):
            # A script can show what it can name, such as a tab or a dialog.
            can_show = tag == "body" or "id" in attributes or "x-show" in attributes
            if not can_show and not _REVEALED.search(classes or ""):
                self._hide("hidden")
        if "itemprop" in attributes:
            kind = "itemprop:" + attributes["itemprop"][:40]
            if "content" in attributes:
                self._note(kind, attributes["content"])
            else:
                self._capture(kind, partial(self._note, kind))

    def end(self, tag: str) -> None:
        while self._endings and self._endings[-1][0] >= self._depth:
            self._endings.pop()[1]()
        self._depth -= 1
        self._separate(tag)

    def data(self, text: str) -> None:
        if not self._unseen:
            if self._text or not text.isspace():
                self._text.append(text)
        elif self._unseen[-1] != "hidden":
            if (raw := self._captures.get(self._unseen[-1])) is not None:
                raw.append(text)
            return
        for pieces in self._captures.values():
            pieces.append(text)

    def close(self) -> None:
        while self._endings:
            self._endings.pop()[1]()
        self._depth = 0
        self._end_line()

    def _separate(self, tag: str) -> None:
        mark = SEAM if tag in _INLINE else GAP if tag in _APART else " "
        if self._captures:
            for pieces in self._captures.values():
                pieces.append(mark)
        if mark != " ":
            if self._text:
                self._text.append(mark)
        elif (self._text or self._anchors) and not self._unseen:
            self._end_line()

    def _end_line(self) -> None:
        self.lines.add("".join(self._text), self._anchors)
        self._text, self._anchors = [], []

    def _start_notable(self, tag: str, attributes: Attributes) -> None:
        get = attributes.get
        if tag in ("a", "area"):
            if (href := get("href", "").strip()) and len(href) <= LONGEST_URL:
                label = get("aria-label") or get("title") or get("alt") or ""
                self._capture("a", partial(self._add_anchor, href, label))
        elif tag == "img":
            alt = get("alt", "")[:_LONGEST_NOTE]
            if "a" in self._captures:
                self._captures["a"].append(alt or get("title", ""))
            if "logo" in self._captures or "logo" in f"{alt}{get('src')}{get('class')}".lower():
                self._note("logo", alt)
        elif tag == "meta":
            kind = get("property") or get("name") or get("http-equiv")
            if kind and "noscript" not in self._unseen:
                self._note("meta:" + kind[:40].strip().lower(), get("content", ""), LONGEST_URL)
        elif tag in _UNSEEN:
            self._start_unseen(tag, attributes)
        elif tag in ("base", "html"):
            self._note(tag, get("href") or get("lang", ""), LONGEST_URL)
        elif not self._unseen:
            self._capture("heading", partial(self._add_heading, tag))

    def _start_unseen(self, tag: str, attributes: Attributes) -> None:
        if tag == "title" and not self._unseen:
            self._capture(tag, partial(self._note, tag))
        elif tag == "script" and "ld+json" in attributes.get("type", ""):
            self._capture(tag, self._add_json)
        elif tag == "script":
            self._note(tag, tag)
            self._capture(tag, self._read_script)
        elif tag == "textarea" and "captcha" not in attributes.get("name", ""):
            self._note(tag, tag)
        self._hide(tag)

    def _start_class(self, tag: str, classes: str) -> None:
        if _HIDING_CLASS.search(classes):
            self._hide("hidden")
        elif "__cf_email__" in classes:
            self._note("cloak", tag)
        elif "fax" in classes:
            if re.search(r"(?<![a-z])fax", classes) and not re.search("phone|tel", classes):
                self._text.append(f" {FAX_ICON} ")
        elif tag not in ("body", "html") and _LOGO_CLASS.search(classes):
            self._capture("logo", partial(self._note, "logo"))

    def _hide(self, reason: str) -> None:
        self._unseen.append(reason)
        self._endings.append((self._depth, self._unseen.pop))

    def _capture(self, kind: str, use: Callable[[str], None]) -> None:
        """Hands the element's text to `use` when it ends."""
        if kind not in self._captures and len(self._captures) < 6:
            self._captures[kind] = []
            self._endings.append((self._depth, lambda: use("".join(self._captures.pop(kind)))))

    def _note(self, kind: str, text: str, length: int = _LONGEST_NOTE) -> None:
        if (kind in self.notes or len(self.notes) < 200) and (text := text.strip()):
            notes = self.notes.setdefault(kind, [])
            if len(notes) < _MOST_NOTES and (text := joined(text[: length * 4])[:length]):
                notes.append(text)

    def _add_heading(self, tag: str, text: str) -> None:
        self._note("heading", text)
        self._note(tag, text)

    def _add_anchor(self, href: str, label: str, text: str) -> None:
        if self._unseen and href[:4].lower() in ("mail", "tel:"):
            return
        self._anchors.append((href, (joined(text.strip()[:1000]) or tidy(label[:200]))[:200]))
        if len(self._anchors) >= 30:
            self._end_line()

    def _add_json(self, text: str) -> None:
        if self._json_size + len(text) <= _MOST_JSON and len(self.json_ld) < _MOST_NOTES:
            self._json_size += len(text)
            self.json_ld.append(text)

    def _read_script(self, text: str) -> None:
        if len(text) < 3000 and _CLOAKING.search(text):
            self._note("cloak", "script")
