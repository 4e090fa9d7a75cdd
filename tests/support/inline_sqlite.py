"""Real SQLite without its thread, since a trip to the thread costs more than most statements."""

import asyncio


class InlineExecutor:
    """Runs a job at once. As with a thread, other tasks get a turn before the caller goes on."""

    def __init__(self, *_):
        pass

    def submit(self, job, *args):
        loop = asyncio.get_running_loop()
        future = loop.create_future()
        try:
            settle, outcome = future.set_result, job(*args)
        except Exception as error:
            settle, outcome = future.set_exception, error
        loop.call_soon(lambda: future.cancelled() or settle(outcome))
        return future

    def shutdown(self, wait):
        pass
