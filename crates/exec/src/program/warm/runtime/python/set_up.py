"""A script's set-up: all that it does before it reads its input or the clock, draws a seed or starts a thread."""

from __future__ import annotations

import _signal as signal  # type: ignore[import-not-found]  # `signal` itself takes milliseconds to import.
import os
import sys
import time

import script
from survey import OUTSIDE_CALLS
from wire import taken_from

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any, Callable

# A shorter set-up is cheaper to repeat than to fork after.
SLOW_SECONDS = 0.004
# No timing goes on for longer than this.
SURELY_SLOW_SECONDS = 0.05
TIMINGS = 3


class SetUpWatch:
    """Calls `at_end` when the set-up ends. The run goes on from there in each process in which that returns.

    A traced copy only steers a search, so its set-up goes on past the clock and `random`.
    """

    def __init__(self, at_end: Callable[[], object], is_traced: bool) -> None:
        self.at_end = at_end
        self.has_ended = False
        self.replaced: list[tuple[Any, str, Any]] = []
        stdin: Any = sys.stdin
        self.watch(stdin.buffer.raw, ["read", "readall", "readinto", "seek"])
        for module, names in OUTSIDE_CALLS.items():
            if module != "time" or not is_traced:
                self.watch(__import__(module), names.split())
        if "threading" in sys.modules:
            self.watch(sys.modules["threading"].Thread, ["start"])
        if "random" in sys.modules and not is_traced:
            random = sys.modules["random"]
            self.watch(random, [name for name in random.__all__ if name.islower()] + ["_urandom"])
            self.watch(random.Random, ["seed"])

    def watch(self, owner: Any, names: list[str]) -> None:
        for name in names:
            function = getattr(owner, name)
            self.replaced.append((owner, name, function))
            setattr(owner, name, self.ending_before(function))

    def ending_before(self, function: Any) -> Any:
        def call(*arguments: Any, **keywords: Any) -> Any:
            self.end()
            return function(*arguments, **keywords)

        # A built-in function does not become a method when a class holds it, and neither does `call.__call__`.
        return call if isinstance(function, script.Function) else call.__call__  # type: ignore[operator]

    def end(self) -> None:
        if self.has_ended:
            return
        self.has_ended = True
        for owner, name, function in self.replaced:
            setattr(owner, name, function)
        self.at_end()


class SetUpTiming:
    def __init__(self, code: CodeType, local_modules: list[str], is_traced: bool) -> None:
        self.code, self.local_modules, self.is_traced = code, local_modules, is_traced

    def is_slow(self) -> bool:
        """The set-up counts as slow only if every timing is, since a busy machine can slow one."""
        for _ in range(TIMINGS):
            child = os.fork()
            if child == 0:
                signal.setitimer(signal.ITIMER_PROF, SURELY_SLOW_SECONDS)
                # Only the second run is timed, since the first fills caches that all runs of one process share.
                self.run_set_up(self.exit_with_timing)
            _, status = os.waitpid(child, 0)
            taken_from(1)
            taken_from(2)
            if status == 0 or os.WIFSIGNALED(status):
                return os.WTERMSIG(status) == int(signal.SIGPROF)
        return True

    def run_set_up(self, at_end: Callable[[], object]) -> None:
        watch = SetUpWatch(at_end, self.is_traced)
        script.execute(self.code)
        watch.end()

    def exit_with_timing(self) -> None:
        """Runs the set-up again, and ends the process with 1 if that is slow."""
        for name in self.local_modules:
            sys.modules.pop(name, None)
        # The first run is in the middle of a read, and holds the lock of its stream.
        script.Streams(set()).renew()
        start = time.thread_time()
        self.run_set_up(lambda: os._exit(time.thread_time() - start > SLOW_SECONDS))
