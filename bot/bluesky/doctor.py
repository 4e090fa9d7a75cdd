"""Bluesky's part of `daisychain doctor`."""

from collections.abc import AsyncIterator
from datetime import UTC, datetime

import httpx

from bot.atproto.account_problems import Trouble, TroubleError
from bot.atproto.session import BaseSession, SavedSession, XrpcError
from bot.bluesky.visibility import LabelsUnknownError, find_trouble
from bot.config import BlueskySettings
from bot.errors import UnusableError
from bot.model.findings import Finding, Health
from bot.model.outbox import RetryLaterError


class _UnsavedSession(BaseSession):
    """It tries the password itself: a stored session could outlive a wrong one."""

    async def _load(self) -> None:
        return None

    async def _keep(self, saved: SavedSession) -> None:
        pass


async def check_bluesky(
    settings: BlueskySettings, transport: httpx.AsyncBaseTransport | None = None
) -> AsyncIterator[Finding]:
    session = _UnsavedSession(settings, lambda: datetime.now(UTC), transport)
    try:
        await session.open()
        yield Finding(Health.FINE, f"Bluesky: logged in as {settings.handle}")
        if trouble := await find_trouble(session):
            yield _fault(trouble)
            return
        page = await session.query("app.bsky.notification.listNotifications", limit=1)
        yield Finding(Health.FINE, "Bluesky: notifications arrive, and no label hides the account")
        if page.get("priority"):
            yield Finding(
                Health.WARNING,
                "Bluesky: priority notifications are on. The bot overrides that and hears "
                "everyone, but another client signed in as it may list only people it follows. "
                "To clear it, call app.bsky.notification.putPreferences with priority false.",
            )
    except TroubleError as error:
        yield _fault(error.trouble)
    except LabelsUnknownError as error:
        yield Finding(
            Health.WARNING,
            f"Bluesky: the AppView does not show the account ({error}), so its labels are unknown. "
            "If the account is not new, check bluesky.appview, and that a relay crawls the PDS.",
        )
    except (RetryLaterError, XrpcError) as error:
        if not session.handle:
            raise UnusableError(f"{error} at {settings.service}. Check bluesky.service.") from None
        yield Finding(Health.FAULT, f"Bluesky: the check was cut short ({error}). Run it again.")
    finally:
        await session.close()


def _fault(trouble: Trouble) -> Finding:
    return Finding(Health.FAULT, f"Bluesky: {trouble.cause}. {trouble.remedy}")
