"""Kill the real bot again and again in bad weather, then audit what its players saw.

The seed fixes the kills, faults and choices that are drawn. The dice and the timing are real.
"""

import asyncio
import shutil
import sys
import tempfile
import time
from pathlib import Path

import click

from tests.soak.audit import audit
from tests.soak.run import soak
from tests.soak.summary import summarise
from tests.support.bluesky import open_network
from tests.support.ports import reserved_port


@click.command(help=__doc__)
@click.option("--kills", type=click.IntRange(1), default=200, show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(kills, seed):
    began, folder = time.monotonic(), Path(tempfile.mkdtemp(prefix="daisychain-soak-"))
    click.echo(f"Seed {seed}, {kills} kills. The store and logs are in {folder}.")
    with open_network() as network, reserved_port() as port:
        evidence = asyncio.run(soak(network, folder, port, kills, seed))
    (folder / "evidence.json").write_text(evidence.model_dump_json(), encoding="utf-8")
    violations = audit(evidence)
    click.echo("\n".join([*summarise(evidence), *violations]))
    click.echo(f"{len(violations)} violations in {time.monotonic() - began:.0f} s.")
    if violations:
        sys.exit(1)
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
