"""Starts the command line by forking a process that has already imported it.

An interpreter takes seconds to load the SDKs, and a fork takes milliseconds. The child is a real
process all the same, with its own environment, streams, signals and exit status.
"""

import atexit
import gc
import json
import os
import runpy
import socket
import subprocess
import sys
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path

ROOT = Path(__file__).parents[2]


class Forked:
    """A child of the server, with the part of `subprocess.Popen` that tests use."""

    def __init__(self, module, arguments, *, env, cwd, streams, preload):
        ours, theirs = socket.socketpair()
        with ours, theirs:
            socket.send_fds(_server(), [b"."], [each.fileno() for each in (theirs, *streams)])
            self._reports = ours.makefile("rb")
            theirs.close()
            ours.sendall(json.dumps([module, arguments, env, str(cwd), preload]).encode() + b"\n")
        self.pid, self.returncode = int(self._reports.readline()), None

    def wait(self):
        with self._reports:
            self.returncode = int(self._reports.readline())
        return self.returncode

    def send_signal(self, signum):
        with suppress(ProcessLookupError):
            os.kill(self.pid, signum)


@cache
def _server():
    ours, theirs = socket.socketpair()
    with theirs:
        server = subprocess.Popen(
            [sys.executable, "-m", __name__],
            stdin=theirs,
            cwd=ROOT,
            env=os.environ | {"PYTHONUTF8": "1"},
        )
    atexit.register(server.wait)
    atexit.register(ours.close)
    return ours


def _serve():
    """Return in each child, with what it is to run. The server ends when its socket closes."""

    gc.disable()
    with socket.socket(fileno=os.dup(0)) as requests:
        while descriptors := socket.recv_fds(requests, 1, 4)[1]:
            with socket.socket(fileno=descriptors.pop(0)) as test, test.makefile("rb") as lines:
                module, arguments, env, cwd, preload = json.loads(lines.readline())
                _load(preload)
                if os.fork() == 0:
                    _fork_and_report(test)
                    _move_in(descriptors, env, cwd)
                    return module, arguments
            for descriptor in descriptors:
                os.close(descriptor)
    # So that the children's CPU time is counted as the tests'.
    with suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass
    sys.exit()


def _load(modules):
    for module in modules:
        import_module(module)
    gc.freeze()


def _fork_and_report(test):
    """Return in the child. Its parent stays to tell the test how it ended."""
    if pid := os.fork():
        try:
            test.sendall(b"%d\n" % pid)
            test.sendall(b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
        finally:
            os._exit(0)


def _move_in(streams, env, cwd):
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
        os.close(stream)
    os.environ.clear()
    os.environ.update(env)
    os.chdir(cwd)
    gc.enable()


if __name__ == "__main__":
    module, sys.argv[1:] = _serve()
    runpy.run_module(module, run_name="__main__", alter_sys=True)
