"""One run of a script, from its first line to what the interpreter does on its way out."""

from __future__ import annotations

import atexit
import builtins
import gc
import io
import sys
from importlib.machinery import ModuleSpec

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, ModuleType
    from typing import Any

Module = type(sys)
# Unlike `exec`, a call of one counts the same toward the recursion limit each time.
Function: Any = type(lambda: None)
# Python's own status for that.
CANNOT_FLUSH = 120


def compiled(path: str) -> CodeType:
    with open(path, "rb") as file:
        return compile(file.read(), path, "exec", dont_inherit=True)


class LocalModules:
    """Imports them anew in each run, from code that is compiled once."""

    def __init__(self, paths: dict[str, str]) -> None:
        self.codes = {name: compiled(path) for name, path in paths.items()}

    def find_spec(self: Any, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name not in self.codes:
            return None
        spec = ModuleSpec(name, self, origin=self.codes[name].co_filename)
        spec.has_location = True
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        Function(self.codes[module.__name__], vars(module))()


class Tracer:
    """It lives for as long as a run's globals do."""

    survivors = 0

    def __init__(self) -> None:
        Tracer.survivors += 1

    def __del__(self) -> None:
        Tracer.survivors -= 1


def execute(code: CodeType) -> int:
    """Runs it as `__main__`, and returns the exit code."""
    main = sys.modules["__main__"] = Module("__main__")
    vars(main).update(__file__=code.co_filename, __builtins__=builtins, __cached__=None, __annotations__={})
    main.__loader__ = Tracer()  # type: ignore[assignment]
    try:
        Function(code, vars(main))()
    except SystemExit as request:
        if request.code is None or isinstance(request.code, int):
            return (request.code or 0) & 255
        print(request.code, file=sys.stderr)
        return 1
    except BaseException as error:
        without_this_frame = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error.with_traceback(without_this_frame), without_this_frame)
        return 1
    return 0


def wind_down(code: int, own_modules: list[str]) -> int:
    """Calls the exit handlers, flushes the streams, and drops the globals, which closes the program's files."""
    atexit._run_exitfuncs()
    has_flushed = flush_streams()
    if is_cpython():
        # As the interpreter does. It puts a file before its buffer in the order in which they are closed.
        gc.collect()
    sys.stdin, sys.stdout, sys.stderr = sys.__stdin__, sys.__stdout__, sys.__stderr__
    for name in own_modules:
        sys.modules.pop(name, None)
    if is_cpython():
        gc.collect()
        if Tracer.survivors:
            # A cache of the library's holds on to something of the program's.
            for holder in gc.get_objects():
                if isinstance(holder, dict) and isinstance(holder.get("__loader__"), Tracer):
                    holder.clear()
            gc.collect()
    return code if flush_streams() and has_flushed else CANNOT_FLUSH


def flush_streams() -> bool:
    for stream in sys.stderr, sys.stdout:
        try:
            if stream is not None and not getattr(stream, "closed", False):
                stream.flush()
        except Exception:
            if stream is sys.stdout:
                return False
    return True


class Streams:
    """Makes standard streams like those that the interpreter started with."""

    def __init__(self, names: set[str]) -> None:
        """An output that is not among the script's `names` is only printed to, so it serves every run."""
        self.first: list[Any] = [sys.stdin, sys.stdout, sys.stderr]
        self.is_named = [True, *(name in names or f"__{name}__" in names for name in ("stdout", "stderr"))]

    def renew(self) -> None:
        self.install(
            *[self.like(number) if self.is_named[number] else self.first[number] for number in (0, 1, 2)]
        )

    def like(self, number: int) -> Any:
        first, mode = self.first[number], "w" if number else "r"
        file: Any = io.FileIO(number, mode, False)
        file.name = first.name
        if mode == "r":
            file = io.BufferedReader(file)
        elif not first.write_through:
            file = io.BufferedWriter(file)
        stream: Any = io.TextIOWrapper(
            file, first.encoding, first.errors, "\n", first.line_buffering, first.write_through
        )
        stream.mode = mode
        return stream

    def put_back(self) -> None:
        self.install(*self.first)

    def install(self, stdin: Any, stdout: Any, stderr: Any) -> None:
        vars(sys).update(
            stdin=stdin, stdout=stdout, stderr=stderr, __stdin__=stdin, __stdout__=stdout, __stderr__=stderr
        )


def is_cpython() -> bool:
    return sys.implementation.name == "cpython"
