"""Text on its way to a terminal or a log."""

import shlex
import shutil
import sys
from pathlib import Path


def one_line(text: object, longest: int = 300) -> str:
    """The text on one line, with no control character."""
    line = " ".join("".join(c if c.isprintable() else " " for c in str(text)).split())
    return line if len(line) <= longest else f"{line[: longest - 1]}…"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def command(*words: str) -> str:
    """A command to suggest, spelled as the user has launched this one."""
    program = Path(sys.argv[0])
    if program.name not in ("scrapy", "carragent"):
        return shlex.join(["scrapy", *words])
    on_path = shutil.which(program.name) == str(program)
    return shlex.join([program.name if on_path else str(program), *words])
