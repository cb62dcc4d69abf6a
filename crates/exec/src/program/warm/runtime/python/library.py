"""The state of the library, as far as a program can reach it: it is watched, or put back after each run."""

from __future__ import annotations

import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

DEEPEST = 2**31 - 1


class RecursionLimit:
    """Hides the runtime's own frames, so that a recursion fails at the very depth at which it would."""

    def __init__(self) -> None:
        self.usual = self.limit = sys.getrecursionlimit()
        self.own_frames = 0
        self.set_for_real = sys.setrecursionlimit
        vars(sys).update(setrecursionlimit=self.set, getrecursionlimit=lambda: self.limit)

    def set(self, limit: int) -> None:
        is_legal = isinstance(limit, int) and 0 < limit <= DEEPEST
        self.set_for_real(min(limit + self.own_frames, DEEPEST) if is_legal else limit)
        self.limit = limit

    def reset(self) -> None:
        self.set(self.usual)


class Settings:
    """What programs commonly change, and what has to be new for each run."""

    def __init__(self, recursion_limit: RecursionLimit, libraries: list[str]) -> None:
        self.draws_random = not {"random", "statistics"}.isdisjoint(libraries)
        self.recursion_limit = recursion_limit
        self.most_digits = getattr(sys, "get_int_max_str_digits", lambda: None)()

    def reset(self) -> None:
        self.recursion_limit.reset()
        gc.enable()
        if self.most_digits is not None:
            sys.set_int_max_str_digits(self.most_digits)
        if self.draws_random:
            sys.modules["random"].seed()
        if "decimal" in sys.modules:
            sys.modules["decimal"].setcontext(sys.modules["decimal"].Context())


class Watch:
    """Everything in some modules that can be reached by some names of attributes, with a copy of each."""

    def __init__(self, modules: list[str], names: set[str]) -> None:
        self.labels: list[str] = []
        self.things: list[Any] = []
        seen = set()
        unseen: list[tuple[str, Any]] = [(name, sys.modules[name]) for name in modules if name in sys.modules]
        while unseen:
            label, thing = unseen.pop()
            if id(thing) in seen or label.startswith(("sys.std", "sys.__std", "sys.argv")):
                continue
            seen.add(id(thing))
            if isinstance(thing, (list, dict, set)):
                self.add(label, thing)
            elif hasattr(thing, "__dict__") and not is_built_in_type(thing):
                attributes = vars(thing)
                self.add(label, attributes)
                unseen += [(f"{label}.{name}", attributes[name]) for name in names if name in attributes]
        self.copies = [thing.copy() for thing in self.things]

    def add(self, label: str, thing: Any) -> None:
        self.labels.append(label)
        self.things.append(thing)

    def change(self) -> str | None:
        if self.things == self.copies:
            return None
        return next(
            label for label, thing, copy in zip(self.labels, self.things, self.copies) if thing != copy
        )


def is_built_in_type(thing: Any) -> bool:
    heap_type = 1 << 9
    return isinstance(thing, type) and not thing.__flags__ & heap_type
