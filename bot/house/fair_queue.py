"""Which lane of the outbox goes next."""

from collections import Counter, OrderedDict, deque
from collections.abc import Iterable
from typing import NamedTuple

from bot.model.outbox import EntryHeader, Priority

# A delivery that waits for its channel's rate limit uses up a place of that channel's alone.
_IN_FLIGHT_PER_CHANNEL = {
    Priority.ASKED: 64,
    Priority.TIMELY: 16,
    Priority.BULK: 4,
    Priority.FLOOD: 4,
}


class Flow(NamedTuple):
    """The lanes of one priority in one channel."""

    priority: Priority
    community: str
    channel: str


class FairQueue:
    """By priority, then round robin over servers, then over each one's channels. All are O(1)."""

    def __init__(self) -> None:
        self._lanes: dict[Flow, deque[str]] = {}
        self._in_flight: Counter[Flow] = Counter()
        self._turns: dict[Priority, OrderedDict[str, OrderedDict[Flow, None]]] = {
            priority: OrderedDict() for priority in Priority
        }

    def push(self, pending: EntryHeader) -> None:
        flow = Flow(pending.priority, pending.community, pending.channel)
        self._lanes.setdefault(flow, deque()).append(pending.lane)
        self._give_turn(flow)

    def pop(self, priorities: Iterable[Priority]) -> tuple[Flow, str] | None:
        """Take the next lane. Its flow counts it as in flight until `done`."""
        servers = next(filter(None, map(self._turns.get, priorities)), None)
        if not servers:
            return None
        community, flows = servers.popitem(last=False)
        flow, _ = flows.popitem(last=False)
        if flows:
            servers[community] = flows
        lane = self._lanes[flow].popleft()
        if not self._lanes[flow]:
            del self._lanes[flow]
        self._in_flight[flow] += 1
        self._give_turn(flow)
        return flow, lane

    def done(self, flow: Flow) -> None:
        self._in_flight[flow] -= 1
        if not self._in_flight[flow]:
            del self._in_flight[flow]
        self._give_turn(flow)

    def _give_turn(self, flow: Flow) -> None:
        if flow in self._lanes and self._in_flight[flow] < _IN_FLIGHT_PER_CHANNEL[flow.priority]:
            self._turns[flow.priority].setdefault(flow.community, OrderedDict())[flow] = None
