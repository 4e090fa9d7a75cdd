import gc
import logging
import os
import shutil
import zoneinfo

import pytest
from hypothesis import HealthCheck, settings

from tests.support.beacon import NO_BEACON
from tests.support.club import open_club
from tests.support.inline_sqlite import InlineThread, migrate_by_copying
from tests.support.loopback_only import refuse_lookups

KEEP_THE_SQLITE_THREAD = {"network", "process", "soak", "store"}

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
# Python would otherwise spend a fifth of the time looking for garbage among the SDKs' classes.
gc.set_threshold(50_000)


def pytest_configure():
    refuse_lookups()
    # The system's rules may be older than the tzdata package's, and differ between machines.
    zoneinfo.reset_tzpath([])
    # A store syncs at every commit, which only a folder in memory does at once.
    if os.access("/dev/shm", os.W_OK) and shutil.disk_usage("/dev/shm").free > 2**31:
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", "/dev/shm")


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(autouse=True)
def own_environment(monkeypatch, tmp_path):
    """Keep every test away from the developer's settings and stores, and from drand."""
    for variable in list(os.environ):
        if variable.upper().startswith("DAISYCHAIN_") or variable == "PORT":
            monkeypatch.delenv(variable)
    monkeypatch.setenv("DAISYCHAIN_BEACON__URLS", NO_BEACON)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def no_errors_logged(request, caplog):
    """The bot logs a fault and carries on, so a test would otherwise pass over one."""
    yield
    if not request.node.get_closest_marker("logs_errors"):
        logged = [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]
        assert not logged, logged[0].getMessage()


@pytest.fixture(autouse=True)
def inline_sqlite(request, monkeypatch):
    """Spare SQLite's thread and the migrations, except where the store or a race is under test."""
    is_marked = request.node.get_closest_marker("sqlite_thread")
    if not is_marked and request.path.parent.name not in KEEP_THE_SQLITE_THREAD:
        monkeypatch.setattr("bot.store.batching.ConnectionThread", InlineThread)
        monkeypatch.setattr("bot.store.schema.migrate", migrate_by_copying)
    else:
        # Or the disk's speed would choose where they commit.
        monkeypatch.setattr("bot.store.batching.QUICK_COMMIT_SECONDS", 0)


@pytest.fixture
async def club(tmp_path):
    async with open_club(tmp_path / "club.db") as club:
        yield club
