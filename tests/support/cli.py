"""The real command line, in a process of its own."""

import json
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path
from tempfile import TemporaryFile

from tests.support.fork_server import ROOT, Forked
from tests.support.loopback_only import NO_BLUESKY
from tests.support.seeded_dice import SEED_VARIABLE

_PATIENCE = 60
_PRELOAD = ["bot.cli.play", "bot.cli.verify"]
# Tests start commands from several threads, and there is to be one server.
_starting = threading.Lock()


def daisychain(*arguments, typed="", status=0, stream=None, seed=None, is_fresh=False):
    """Run a command. A `seed` fixes its dice, and `is_fresh` gives it a new interpreter."""
    env = NO_BLUESKY | os.environ | {"PYTHONPATH": str(ROOT)}
    module, arguments = "bot", list(map(str, arguments))
    if seed is not None:
        env[SEED_VARIABLE] = str(seed)
        module, arguments = "tests.support.run_on_loopback", ["", *arguments]
    typed = typed.encode() if isinstance(typed, str) else typed
    returned, out, err = (_run_fresh if is_fresh else _run_forked)(module, arguments, typed, env)
    out, err = out.decode(), err.decode()
    assert returned == status, out + err
    assert "Traceback" not in err
    return err if status == 2 and stream != "out" else out


def exported(*arguments):
    return [json.loads(line) for line in daisychain("export", *arguments).splitlines()]


def _run_fresh(module, arguments, typed, env):
    command = [sys.executable, "-m", module, *arguments]
    done = subprocess.run(command, input=typed, capture_output=True, timeout=_PATIENCE, env=env)
    return done.returncode, done.stdout, done.stderr


def _run_forked(module, arguments, typed, env):
    with TemporaryFile() as keys, TemporaryFile() as out, TemporaryFile() as err:
        keys.write(typed)
        keys.seek(0)
        streams = keys, out, err
        with _starting:
            child = Forked(
                module, arguments, env=env, cwd=Path.cwd(), streams=streams, preload=_PRELOAD
            )
        watchdog = threading.Timer(_PATIENCE, child.send_signal, [signal.SIGKILL])
        watchdog.start()
        child.wait()
        watchdog.cancel()
        out.seek(0)
        err.seek(0)
        return child.returncode, out.read(), err.read()
