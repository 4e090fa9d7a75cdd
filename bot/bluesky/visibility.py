"""Whether the bot can be seen and heard on Bluesky."""

from datetime import datetime, timedelta

from bot.atproto.account_problems import TROUBLE_KEY, NotedTrouble, Trouble, TroubleError
from bot.atproto.session import INACTIVE_ACCOUNT, BaseSession, RateLimitedError, XrpcError
from bot.house import PlatformMemory
from bot.logs import get_logger
from bot.model.outbox import RetryLaterError
from bot.model.ports import Clock

_log = get_logger(__name__)

_BETWEEN_CHECKS = timedelta(minutes=1)
_LABELS = {"!hide": Trouble.HIDDEN, "needs-review": Trouble.NEEDS_REVIEW}


class LabelsUnknownError(Exception):
    """Notifications arrive, but the AppView does not show the bot's own profile."""


async def find_trouble(session: BaseSession) -> Trouble | None:
    """A `RetryLaterError` or `XrpcError` means that the PDS itself would not say."""
    try:
        await session.check_account()
        return await _trouble_at_appview(session)
    except TroubleError as error:
        return error.trouble


async def _trouble_at_appview(session: BaseSession) -> Trouble | None:
    try:
        labels = await session.moderation_labels()
    except (TroubleError, RateLimitedError):
        raise
    except (RetryLaterError, XrpcError) as error:
        if isinstance(error, XrpcError) and error.name in INACTIVE_ACCOUNT:
            return INACTIVE_ACCOUNT[error.name]
        if not await _do_notifications_arrive(session):
            return Trouble.NO_APPVIEW
        raise LabelsUnknownError(str(error)) from None
    return next((trouble for label, trouble in _LABELS.items() if label in labels), None)


async def _do_notifications_arrive(session: BaseSession) -> bool:
    try:
        await session.query("app.bsky.notification.listNotifications", limit=1)
    except (TroubleError, RateLimitedError):
        raise
    except (RetryLaterError, XrpcError):
        return False
    return True


class Visibility:
    """The running bot's last finding, which it logs when it changes and stores for `/healthz`."""

    def __init__(self, session: BaseSession, memory: PlatformMemory, clock: Clock) -> None:
        self._session = session
        self._memory = memory
        self._clock = clock
        self._trouble: Trouble | None = None
        self._is_stored = False
        self._checked_at: datetime | None = None

    @property
    def is_deaf(self) -> bool:
        return self._trouble is not None and not self._trouble.is_label

    def doubt(self) -> None:
        """Have the next `check` ask again, however recent the last was."""
        self._checked_at = None

    async def check(self) -> bool:
        """Say whether clocks may run. Raises `TroubleError` while the bot is deaf."""
        now = self._clock()
        if self._checked_at is None or abs(now - self._checked_at) >= _BETWEEN_CHECKS:
            try:
                await self.note(await find_trouble(self._session))
            except LabelsUnknownError:
                await self.note(None if self.is_deaf else self._trouble)
            except RateLimitedError:
                raise
            except (RetryLaterError, XrpcError) as error:
                # Posts may still be heard, but nobody loses on time until this is known.
                if self.is_deaf:
                    raise
                _log.warning("The account's status is unknown, so clocks wait", cause=str(error))
                return False
            self._checked_at = None if self.is_deaf else now
        if self._trouble and self.is_deaf:
            raise TroubleError(self._trouble)
        return self._trouble is None

    async def note(self, trouble: Trouble | None) -> None:
        if trouble is not self._trouble:
            self._trouble, self._is_stored = trouble, False
            if trouble:
                _log.warning(
                    f"Bluesky's clocks are stopped: {trouble.cause}. {trouble.remedy}",
                    state=trouble.value,
                )
            else:
                _log.info("The bot can be seen and heard on Bluesky again")
        if not self._is_stored:
            await self._memory.save(
                {TROUBLE_KEY: NotedTrouble(trouble=trouble) if trouble else None}
            )
            self._is_stored = True
