"""Bluesky's part of `daisychain doctor`."""

from collections.abc import AsyncIterator, Awaitable, Callable
from datetime import UTC, datetime

import httpx

from bot.atproto.account_problems import Trouble, TroubleError
from bot.atproto.session import BaseSession, XrpcError
from bot.bluesky.profile import missing_parts
from bot.bluesky.visibility import LabelsUnknownError, find_trouble
from bot.config import BlueskySettings
from bot.errors import UnusableError
from bot.model.findings import Finding, Health
from bot.model.outbox import RetryLaterError
from bot.text.bluesky import doctor as words
from bot.text.bluesky.profile import PARTS
from bot.text.phrases import listed


async def check_bluesky(
    settings: BlueskySettings,
    transport: httpx.AsyncBaseTransport | None = None,
    then: Callable[[BaseSession], Awaitable[None]] | None = None,
) -> AsyncIterator[Finding]:
    """`then` is lent the session if the login works, since logins are few."""
    # It tries the password itself: a stored session could outlive a wrong one.
    session = BaseSession(settings, lambda: datetime.now(UTC), transport)
    try:
        async for finding in _examine(session, settings):
            yield finding
        if then and session.handle:
            await then(session)
    finally:
        await session.close()


async def _examine(session: BaseSession, settings: BlueskySettings) -> AsyncIterator[Finding]:
    try:
        await session.open()
        yield Finding(Health.FINE, words.LOGGED_IN.format(handle=settings.handle))
        if trouble := await find_trouble(session):
            yield _fault(trouble)
            return
        page = await session.query("app.bsky.notification.listNotifications", limit=1)
        yield Finding(Health.FINE, words.VISIBLE)
        if missing := [PARTS[part].lower() for part in await missing_parts(session)]:
            yield Finding(Health.WARNING, words.BARE.format(parts=listed(missing)))
        if page.get("priority"):
            yield Finding(Health.WARNING, words.PRIORITY_ON)
    except TroubleError as error:
        yield _fault(error.trouble)
    except LabelsUnknownError as error:
        yield Finding(Health.WARNING, words.LABELS_UNKNOWN.format(cause=error))
    except (RetryLaterError, XrpcError) as error:
        if not session.handle:
            raise UnusableError(
                words.NO_SERVICE.format(cause=error, service=settings.service)
            ) from None
        yield Finding(Health.FAULT, words.CUT_SHORT.format(cause=error))


def _fault(trouble: Trouble) -> Finding:
    return Finding(Health.FAULT, words.TROUBLE.format(cause=trouble.cause, remedy=trouble.remedy))
