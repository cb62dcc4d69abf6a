"""The warm runtime of Python: `serve.py SCRIPT` compiles it once, and runs it in this process or in forks.

`serve.py --traced SCRIPT` adds a trace to the output of each run.
"""

from __future__ import annotations

import sys

AT_THE_START = set(sys.modules) - {"__future__"}
# Compiling the runtime's own modules would take as long as starting Python does.
WRITES_NO_BYTECODE, sys.dont_write_bytecode = sys.dont_write_bytecode, False

import gc
import os
import resource
import select
import time

import script
import set_up
import survey
from library import RecursionLimit, Settings, Watch
from set_up_result import SetUpResult
from tracing import Tracing
from wire import Wire, decline, quit_serving, reopen_streams, seconds_of, taken_from

sys.dont_write_bytecode = WRITES_NO_BYTECODE

# A server for a script with sets lives this many times as long as starting takes, plus as long as the set-up took.
STARTS_TO_A_SHORT_LIFE = 3
# This measures how deep a script can recurse. In a fresh interpreter, that is one less than the limit.
DEPTH_PROBE = """
def depth(calls):
    try:
        return depth(calls + 1)
    except RecursionError:
        return calls
reached = depth(1)
"""


class Server:
    def __init__(self, path: str, wire: Wire, is_traced: bool) -> None:
        self.path, self.wire = path, wire
        self.tracing = Tracing(path) if is_traced else None
        self.code = self.tracing.code if self.tracing else script.compiled(path)
        self.survey = survey.Survey(path)
        self.recursion_limit = RecursionLimit()
        self.start_time = 0.0
        self.end_of_life: float | None = None

    def import_libraries(self) -> None:
        for name in self.survey.libraries:
            try:
                __import__(name)
            except Exception:
                self.survey.doubts.append(f"it cannot import `{name}`")
        script.flush_streams()
        later = [module for name, module in sys.modules.items() if name not in AT_THE_START]
        if taken_from(1) or any(survey.is_local(getattr(module, "__file__", None) or "") for module in later):
            decline("importing a library runs code that belongs to the run")
        self.start_time = time.process_time()

    def measure_own_frames(self) -> None:
        """It has to be called from as deep as `run` is."""
        script.execute(compile(DEPTH_PROBE, "probe", "exec"))
        self.recursion_limit.own_frames = self.recursion_limit.usual - 1 - sys.modules.pop("__main__").reached
        self.recursion_limit.reset()
        gc.collect()

    def may_go_on(self) -> bool:
        """Each fresh process orders a set of strings in another way, so a program with sets gets many."""
        if self.end_of_life is None:
            set_up_time = time.process_time() - self.start_time
            self.end_of_life = time.monotonic() + STARTS_TO_A_SHORT_LIFE * self.start_time + set_up_time
            return True
        return time.monotonic() < self.end_of_life or not self.survey.may_depend_on_hashes()

    def run(self, arguments: list[str]) -> int:
        sys.argv[:] = [self.path, *arguments]
        if self.tracing:
            self.tracing.start()
        return script.execute(self.code)

    def serve_in_this_process(self, may_share_set_up: bool) -> None:
        reason = (
            self.survey.reason_against_one_process() if script.is_cpython() else "it is not run by CPython"
        )
        if reason:
            decline(reason)
        own_modules = ["__main__", *self.survey.local_modules]
        sys.meta_path.insert(0, script.LocalModules(self.survey.local_modules))
        timing = set_up.SetUpTiming(self.code, list(self.survey.local_modules), bool(self.tracing))
        if may_share_set_up and timing.is_slow():
            decline("its set-up is slow, and is done only once")
        names = self.survey.attributes | self.survey.names
        streams, settings = script.Streams(names), Settings(self.recursion_limit, self.survey.libraries)
        # `os.environ` keeps its contents in `_data`.
        watch = Watch(["builtins", *self.survey.libraries], names | {"_data"})
        self.measure_own_frames()
        gc.freeze()
        while self.may_go_on():
            arguments = self.wire.take_order()
            before = resource.getrusage(resource.RUSAGE_SELF)
            streams.renew()
            code = script.wind_down(self.run(arguments), own_modules)
            streams.put_back()
            usage = resource.getrusage(resource.RUSAGE_SELF)
            settings.reset()
            reopen_streams()
            change = watch.change()
            if change:
                decline(f"it changes `{change}`")
            self.wire.report(code << 8, seconds_of(usage) - seconds_of(before), usage.ru_maxrss)

    def serve_in_forks(self) -> None:
        self.measure_own_frames()
        if script.is_cpython():
            gc.freeze()
        code = self.run(self.fork_for_each_run())
        join_threads()
        # The interpreter's own way out takes several times as long as the fork.
        os._exit(script.wind_down(code, ["__main__", *self.survey.local_modules]))

    def serve_in_forks_after_set_up(self) -> None:
        self.measure_own_frames()
        shared = SetUpResult()

        def fork_from_here() -> None:
            shared.keep()
            if self.tracing:
                self.tracing.end_shared_set_up()
            self.fork_for_each_run()
            shared.print_again()

        if self.tracing:
            self.tracing.is_in_shared_set_up = True
        watched = set_up.SetUpWatch(fork_from_here, is_traced=bool(self.tracing))
        code = self.run(sys.argv[1:])
        watched.end()
        join_threads()
        os._exit(shared.end_run(code))

    def fork_for_each_run(self) -> list[str]:
        """It returns in each fork, with the arguments of that run."""
        while self.may_go_on():
            arguments = self.wire.take_order()
            # It closes when the run and all that it has started have ended.
            all_ended, held_by_the_run = os.pipe()
            os.set_inheritable(held_by_the_run, True)
            child = os.fork()
            if child == 0:
                if "numpy.random" in sys.modules:
                    sys.modules["numpy.random"].seed()
                return arguments
            os.close(held_by_the_run)
            _, status, usage = os.wait4(child, 0)
            if not select.select([all_ended], [], [], 0)[0]:
                decline("it leaves processes behind")
            os.close(all_ended)
            self.wire.report(status, seconds_of(usage), usage.ru_maxrss)
        quit_serving()


def join_threads() -> None:
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()


def main() -> None:
    level, set_up_rule, *paths = os.environ.pop("DISSENT_WARM").split()
    is_traced = sys.argv[1] == "--traced"
    del sys.argv[: 2 if is_traced else 1]
    wire, path = Wire(paths), sys.argv[0]
    # The program may have a module of its own with the name of one of these.
    for name in set(sys.modules) - AT_THE_START:
        del sys.modules[name]
    sys.path[0] = os.path.dirname(os.path.realpath(path))
    server = Server(path, wire, is_traced)
    server.import_libraries()
    taken_from(2)
    may_share_set_up = set_up_rule == "shared" and script.is_cpython() and server.survey.may_share_set_up()
    if level != "fork":
        server.serve_in_this_process(may_share_set_up)
    elif may_share_set_up:
        server.serve_in_forks_after_set_up()
    else:
        server.serve_in_forks()
    quit_serving()


main()
