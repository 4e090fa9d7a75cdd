"""Bluesky's part of `daisychain doctor`."""

from collections.abc import AsyncIterator

from bot.bluesky.session import new_client, sign_in
from bot.config import BlueskySettings
from bot.errors import UnusableError
from bot.model.findings import Finding, Health
from bot.model.notices import RetryLaterError


async def check_bluesky(settings: BlueskySettings) -> AsyncIterator[Finding]:
    """Try the password itself: a stored session could outlive a wrong one."""
    client = new_client(settings, None)
    try:
        await sign_in(client, settings)
    except RetryLaterError as error:
        raise UnusableError(f"{error} at {settings.service}. Check bluesky.service.") from None
    finally:
        await client.request.close()
    yield Finding(Health.FINE, f"Bluesky: logged in as {settings.handle}")
