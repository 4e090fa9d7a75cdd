import os
import signal
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing

import pytest

from bot.workers import ProcessWorkers


def killed_at_first(tally, kills):
    with tally.open("a") as file:
        file.write("x")
    if len(tally.read_text()) <= kills:
        os.kill(os.getpid(), signal.SIGKILL)
    return "done"


async def test_a_job_whose_worker_is_killed_is_tried_once_more_and_no_more(tmp_path):
    once, always = tmp_path / "once", tmp_path / "always"
    with closing(ProcessWorkers()) as workers:
        assert await workers.run(killed_at_first, once, 1) == "done"
        with pytest.raises(BrokenProcessPool):
            await workers.run(killed_at_first, always, 99)
        # A new worker is deaf to Ctrl-C from its first instruction, and this process is not.
        assert signal.SIGINT in await workers.run(signal.pthread_sigmask, signal.SIG_BLOCK, [])
        assert signal.SIGINT not in signal.pthread_sigmask(signal.SIG_BLOCK, [])
    assert once.read_text() == always.read_text() == "xx"
