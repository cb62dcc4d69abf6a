"""Reads a program and its local modules, to tell whether its runs can share a process."""

from __future__ import annotations

import ast
import os
import sys

# All the state that these keep is in attributes, which are watched, or is reset after each run.
PLAIN_MODULES = """
    __future__ abc array bisect builtins cmath collections collections.abc copy dataclasses datetime decimal enum
    fractions functools graphlib heapq io itertools json math numbers operator os.path pprint queue random re
    statistics string struct textwrap types typing
"""
# A module of this name beside a script is the harness's own, and is written to be kept between runs.
KEPT_MODULE = "dissent_kept"
PLAIN_MODULES += f" {KEPT_MODULE}"
# These let a script see outside its process, so a call of one ends its set-up. `os.path` goes through `os.stat`.
OUTSIDE_CALLS = {
    "builtins": "open",
    "io": "open",
    "os": "read write fstat stat urandom",
    "time": "time time_ns perf_counter perf_counter_ns monotonic monotonic_ns sleep",
}
# Of a module that is not in `PLAIN_MODULES`, only these parts keep no state between runs.
PLAIN_PARTS = {
    "sys": """
        stdin stdout stderr __stdin__ __stdout__ __stderr__ exit argv path maxsize setrecursionlimit
        getrecursionlimit set_int_max_str_digits get_int_max_str_digits version version_info hexversion platform
        implementation builtin_module_names float_info getsizeof intern byteorder exc_info
    """,
    "os": OUTSIDE_CALLS["os"] + " fdopen path environ getenv isatty linesep sep name getcwd",
    "time": OUTSIDE_CALLS["time"],
    "atexit": "register",
    "gc": "disable enable collect",
}
# These lead to code or state that no reading of the source shows.
OPAQUE_NAMES = {"eval", "exec", "__import__", "__builtins__", "breakpoint"}
OPAQUE_ATTRIBUTES = {"__globals__", "__subclasses__", "__defaults__", "__code__"}
SHARED_CONTEXTS = {"DefaultContext", "BasicContext", "ExtendedContext"}
# Besides the plain parts, a set-up that is done only once may use these.
SET_UP_PARTS = {
    "threading": "Thread stack_size",
    "resource": "getrlimit setrlimit RLIMIT_STACK RLIM_INFINITY",
}
# With these attributes, each library reaches the input, the clock or a seed in a way that `set_up.py` does not see.
UNSEEN_BY_SET_UP = {
    "io": "FileIO",
    "datetime": "now today utcnow",
    "numpy": "random fromfile loadtxt genfromtxt load memmap datetime64",
}


class Survey:
    def __init__(self, script: str) -> None:
        self.local_modules: dict[str, str] = {}
        # These libraries can be imported ahead of the runs.
        self.libraries: list[str] = []
        self.names: set[str] = set()
        self.attributes: set[str] = set()
        self.doubts: list[str] = []
        # What names stand for, in modules that are not plain: a module, and a part of it or "".
        self.bindings: list[tuple[str, str, str]] = []
        self.attributes_of: dict[str, set[str]] = {}
        self.read(script)

    def read(self, path: str) -> None:
        with open(path, "rb") as file:
            tree = ast.parse(file.read(), path)
        bases = set()
        for node in ast.walk(tree):
            if isinstance(node, ast.Attribute):
                self.attributes.add(node.attr)
                if isinstance(node.value, ast.Name):
                    self.attributes_of.setdefault(node.value.id, set()).add(node.attr)
                    bases.add(node.value)
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
                self.names.add(node.id)
                if node not in bases:
                    self.attributes_of.setdefault(node.id, set()).add("")
            elif isinstance(node, (ast.Set, ast.SetComp)):
                self.names.add("set")
            elif isinstance(node, ast.FunctionDef) and node.name == "__del__":
                self.names.add(node.name)
            elif isinstance(node, ast.Import):
                for alias in node.names:
                    self.note_import(
                        alias.name, alias.asname or alias.name.split(".")[0], "", node.col_offset == 0
                    )
            elif isinstance(node, ast.ImportFrom):
                for alias in node.names:
                    self.attributes.add(alias.name)
                    self.note_import(
                        node.module or ".", alias.asname or alias.name, alias.name, node.col_offset == 0
                    )

    def note_import(self, module: str, name: str, part: str, is_unconditional: bool) -> None:
        top = module.split(".")[0]
        origin = local_origin(top)
        if origin is None:
            self.note_library(module, name, part, is_unconditional)
        elif module != top or not origin.endswith(top + ".py"):
            self.doubts.append(f"it imports the package `{top}`")
        elif module not in self.local_modules:
            self.local_modules[module] = origin
            self.read(origin)

    def note_library(self, module: str, name: str, part: str, is_unconditional: bool) -> None:
        is_plain = module in PLAIN_MODULES.split()
        if is_plain or module in PLAIN_PARTS or is_unconditional:
            self.libraries.append(module)
        else:
            self.doubts.append(f"it may import `{module}`")
        if name == module.split(".")[0] and not part and name not in PLAIN_MODULES.split():
            self.bindings.append((name, name, ""))
        elif not is_plain:
            self.bindings.append((name, module, part))

    def reason_against_one_process(self) -> str | None:
        """The libraries have to be imported by now."""
        contexts = sorted((self.names | self.attributes) & SHARED_CONTEXTS)
        parts = [f"{module}.{part}".rstrip(".") for module, part in self.parts_with_state()]
        used = self.opaque_names() + contexts + parts
        return next(iter(self.doubts + [f"it uses `{name}`" for name in used]), None)

    def may_share_set_up(self) -> bool:
        # A shared set-up's objects are never freed.
        if self.doubts or self.opaque_names() or "__del__" in self.names:
            return False
        used = self.attributes | (self.names if "*" in self.attributes else set())
        used |= {library.rpartition(".")[2] for library in self.libraries if "." in library}
        unseen = " ".join(UNSEEN_BY_SET_UP.get(library.split(".")[0], "") for library in self.libraries)
        return used.isdisjoint(unseen.split()) and all(
            module == "numpy" or part in SET_UP_PARTS.get(module, "").split()
            for module, part in self.parts_with_state()
        )

    def opaque_names(self) -> list[str]:
        return sorted((self.names & OPAQUE_NAMES) | (self.attributes & OPAQUE_ATTRIBUTES))

    def parts_with_state(self) -> list[tuple[str, str]]:
        """The parts of libraries that it uses and that are not plain, each after its module."""
        return [
            (module, part)
            for name, module, imported in self.bindings
            for part in sorted(self.parts_used(name, module, imported))
            if part not in PLAIN_PARTS.get(module, "").split()
        ]

    def may_depend_on_hashes(self) -> bool:
        return not self.names.isdisjoint({"set", "frozenset", "hash"})

    def parts_used(self, name: str, module: str, part: str) -> set[str]:
        if part == "*":
            return self.names & {name for name in dir(sys.modules.get(module)) if not name.startswith("_")}
        if part:
            return {part} if name in self.names else set()
        return self.attributes_of.get(name, set())


def local_origin(module: str) -> str | None:
    """The file or folder that an import leads to, if it is the user's own."""
    if module in sys.modules or not module:
        return None
    for finder in sys.meta_path:
        spec = finder.find_spec(module, None)
        if spec is not None:
            origin = spec.origin or next(iter(spec.submodule_search_locations or []), "")
            return origin if is_local(origin) else None
    return None


def is_local(path: str) -> bool:
    is_installed = "-packages/" in path or path.startswith(os.path.dirname(os.__file__) + "/")
    return os.path.isabs(path) and not is_installed and os.path.basename(path) != KEPT_MODULE + ".py"
