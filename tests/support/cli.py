"""The real command line, in a process of its own."""

import json
import os
import subprocess
import sys
from pathlib import Path


def daisychain(*arguments, typed="", status=0, stream=None):
    done = subprocess.run(
        [sys.executable, "-m", "bot", *map(str, arguments)],
        input=typed.encode() if isinstance(typed, str) else typed,
        capture_output=True,
        timeout=60,
        env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])},
    )
    out, err = done.stdout.decode(), done.stderr.decode()
    assert done.returncode == status, out + err
    assert "Traceback" not in err
    return err if status == 2 and stream != "out" else out


def exported(*arguments):
    return [json.loads(line) for line in daisychain("export", *arguments).splitlines()]
