"""How soon the command line answers, and whether it loaded a platform's SDK to do so."""

import json
import subprocess
import sys
from functools import partial
from timeit import repeat

from tests.support.records import played_record


def run():
    record = json.dumps(played_record(1))
    for arguments in (["--help"], ["verify", "-"]):
        call = partial(subprocess.run, input=record, text=True, capture_output=True, check=True)
        best = min(repeat(partial(call, [sys.executable, "-m", "bot", *arguments]), number=1))
        traced = call([sys.executable, "-X", "importtime", "-m", "bot", *arguments]).stderr
        loaded = {line.split("|")[-1].strip() for line in traced.splitlines()}
        sdks = ", ".join(loaded & {"discord", "atproto"}) or "none"
        yield f"daisychain {arguments[0]}: {best:.2f} s, SDKs loaded: {sdks}"
