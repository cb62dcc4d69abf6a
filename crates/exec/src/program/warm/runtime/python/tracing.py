"""What a script does in one run: the lines that follow each other, and what it compares.

`traced/mod.rs` gives the format. `tracing.py SCRIPT` lists the lines that have code.
"""

from __future__ import annotations

import ast
import atexit
import builtins
import operator
import os
import sys

from wire import STREAMS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, FrameType
    from typing import Any

# A traced line takes as long as so many blocks of a native program, in which steps are counted.
STEPS_TO_A_LINE = 100
MOST_LINES = 400_000
AT_ONE_PLACE = 64
WORD = 2**64
OPERATORS: dict[type, Any] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


class Comparisons(ast.NodeTransformer):
    """The hook sees no values, so `a < b` becomes `__compared__(site, a, b)`."""

    def __init__(self) -> None:
        self.operators: dict[int, Any] = {}

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        sites = range(node.lineno * AT_ONE_PLACE, (node.lineno + 1) * AT_ONE_PLACE)
        site = next((site for site in sites if site not in self.operators), None)
        if site is None or len(node.ops) > 1 or type(node.ops[0]) not in OPERATORS:
            return node
        self.operators[site] = OPERATORS[type(node.ops[0])]
        operands = [ast.Constant(site), node.left, node.comparators[0]]
        return ast.copy_location(ast.Call(ast.Name("__compared__", ast.Load()), operands, []), node)

    def compiled(self, path: str) -> CodeType:
        with open(path, "rb") as file:
            tree = ast.fix_missing_locations(self.visit(ast.parse(file.read(), path)))
        code: CodeType = compile(tree, path, "exec", dont_inherit=True)
        return code


class Tracing:
    def __init__(self, path: str) -> None:
        comparisons = Comparisons()
        self.path, self.code, self.operators = path, comparisons.compiled(path), comparisons.operators
        self.edges: dict[tuple[int, int], int] = {}
        # For each site: how often it was equal, and the sides of its nearest miss.
        self.records: dict[int, list[int]] = {}
        self.lines = self.last_line = 0
        # Python stops tracing at a `RecursionError`, and then the returns of the calls under way go unseen.
        self.open_calls = 0
        # The lines of a set-up that all runs share count toward no run's limit.
        self.is_in_shared_set_up = False
        vars(builtins)["__compared__"] = self.compared

    def start(self) -> None:
        self.edges, self.records, self.lines, self.last_line, self.open_calls = {}, {}, 0, 0, 0
        # The first to be registered is the last to run.
        atexit.register(self.write)
        if "threading" in sys.modules:
            sys.modules["threading"].settrace(self.on_call)
        sys.settrace(self.on_call)

    def end_shared_set_up(self) -> None:
        self.is_in_shared_set_up = False
        # Python seeds `random` anew in each fork, but the set-up may have chosen the seed.
        random = sys.modules.get("random")
        if random:
            state = random.getstate()
            os.register_at_fork(after_in_child=lambda: random.setstate(state))

    def on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        if frame.f_code.co_filename != self.path:
            return None
        self.open_calls += 1
        return self.on_line

    def on_line(self, frame: FrameType, event: str, argument: Any) -> Any:
        if event == "line":
            edge = self.last_line, frame.f_lineno or 0
            self.edges[edge] = self.edges.get(edge, 0) + 1
            self.last_line = edge[1]
            self.lines += not self.is_in_shared_set_up
            if self.lines >= MOST_LINES:
                raise SystemExit
        elif event == "return":
            self.open_calls -= 1
        return self.on_line

    def compared(self, site: int, left: Any, right: Any) -> Any:
        one, other = (left, right) if type(left) is type(right) is int else as_numbers(left, right)
        if one is not None:
            record = self.records.get(site) or self.records.setdefault(site, [0, 0, 0])
            if one == other:
                record[0] += 1
            elif record[1] == record[2] or abs(one - other) < abs(record[1] - record[2]):
                record[1:] = one, other
        return self.operators[site](left, right)

    def write(self) -> None:
        sys.settrace(None)
        is_whole = self.lines < MOST_LINES and self.open_calls <= 0
        numbers = [self.lines * STEPS_TO_A_LINE, int(is_whole), len(self.edges)]
        for edge, count in self.edges.items():
            numbers += (*edge, count)
        for site, record in self.records.items():
            numbers += (site, *record)
        words = " ".join([f"{number % WORD:x}" for number in numbers])
        os.write(STREAMS + 1, f"\n#dissent-trace {words}\n".encode())


def as_numbers(left: Any, right: Any) -> tuple[Any, Any]:
    """Two texts or lists come down to where they first differ, and a floating number to its whole part."""
    if type(left) is type(right) and type(left) in (str, bytes, list, tuple):
        pairs = ((one, other) for one, other in zip(left[:AT_ONE_PLACE], right) if is_plain(one, other))
        left, right = next((pair for pair in pairs if pair[0] != pair[1]), (len(left), len(right)))
        return (ord(left[0]), ord(right[0])) if type(left) is str else (left, right)
    if type(left) in (int, float) and type(right) in (int, float) and abs(left) < WORD > abs(right):
        return int(left), int(right)
    return None, None


def is_plain(one: Any, other: Any) -> bool:
    """Whether comparing them runs no code of the script's."""
    return type(one) is type(other) and (type(one) is int or (type(one) is str and bool(one and other)))


def lines_of(code: CodeType) -> set[int]:
    import dis  # Every server would pay for it.

    inner = [lines_of(constant) for constant in code.co_consts if isinstance(constant, type(code))]
    return {line for _, line in dis.findlinestarts(code) if line}.union(*inner)


if __name__ == "__main__":
    print(*lines_of(Comparisons().compiled(sys.argv[1])))
