"""A prompt end for a command's process."""

import atexit
import gc
import sys


def skip_freeing_memory() -> None:
    """Spares the exit a third of a second, since the system takes all memory back at once.

    Python would collect every object, and free every module's functions and classes. It still
    frees a module's other values, so a file that an extension left open there is flushed.
    """
    kept: list[object] = []
    for module in list(sys.modules.values()):
        kept += filter(callable, getattr(module, "__dict__", {}).values())
    kept.append(kept)  # a cycle, which only the collector could free
    gc.freeze()


def skip_wait_for_driver() -> None:
    """Spares the exit up to half a second. Every other exit handler still runs.

    pymongo's handler joins its daemon threads, which sleep half a second at a time. A command
    has closed its client by then, so they have nothing left to do.
    """
    atexit.unregister(_HandlerOf("pymongo"))


class _HandlerOf:
    """Stands for any exit handler of a package: `atexit.unregister` compares with `==`."""

    def __init__(self, package: str) -> None:
        self._package = package

    def __eq__(self, handler: object) -> bool:
        return str(getattr(handler, "__module__", "")).partition(".")[0] == self._package

    def __call__(self) -> None:
        """`atexit.unregister` is declared to take a callable."""
