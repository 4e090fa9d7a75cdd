"""How a post refers to people, and how much room it gives them."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace

from bot.atproto.richtext import Hyperlink, Mention, Piece, RichText, first_that_fits, shorten
from bot.model.match import Match, Player
from bot.model.people import Person, Platform
from bot.records.ids import SHORT_DID_PREFIX, handle_or_short_did
from bot.text.bluesky.pages import event_link
from bot.text.phrases import You

# From the fullest wording to the tightest: a name's room, and whether dice are left out.
_SQUEEZES = ((64, False), (24, False), (14, False), (14, True), (8, True))


def public_name(player: Player, seat: int) -> str:
    """Name a player by what their record shows, and never by their name on Discord."""
    if player.person.is_bot or not player.person.key:  # Someone forgotten has no key.
        return player.name
    if player.is_guest or player.is_forgotten:
        return f"Guest {seat}"
    return handle_or_short_did(player.did, player.handle)


@dataclass(frozen=True, slots=True)
class NameStyle:
    """The names that one post uses, who may be mentioned, and how tightly it is worded."""

    names: Mapping[str, str] = field(default_factory=dict)
    """By `Person.uid`. A handle may have changed since its seat was taken."""
    mentionable: Collection[str] = ()
    room: int = _SQUEEZES[0][0]
    is_brief: bool = False
    reader: Person | None = None
    """Whom the post speaks to, if it is for one person."""
    site: str | None = None
    """`web.public_url`, if the post may link to a page."""
    event_url: str | None = None
    """Our latest post about the match's tournament."""

    @classmethod
    def of_record(cls, match: Match) -> "NameStyle":
        seated = enumerate(match.players, start=1)
        return cls({player.person.uid: public_name(player, seat) for seat, player in seated})

    @property
    def is_tightest(self) -> bool:
        return (self.room, self.is_brief) == _SQUEEZES[-1]

    def name(self, person: Person) -> str:
        return self._cut(self._handle(person).removesuffix(".bsky.social"))

    def address(self, person: Person) -> str:
        """Name someone, unless they are the reader."""
        return You("you") if person.is_same(self.reader) else self.name(person)

    def call(self, person: Person) -> Piece:
        """Mention someone, if we may."""
        if person.uid not in self.mentionable:
            return self.name(person)
        return Mention(f"@{self._cut(self._handle(person))}", person.key)

    def calls(self, match: Match) -> list[Piece]:
        people = (each.person for each in match.players if each.person.uid in self.mentionable)
        return [piece for person in people for piece in (self.call(person), " ")]

    def event_leads(self, match: Match) -> list[list[Piece]]:
        """Return ways to begin a tournament's match with a link to it, the fullest first."""
        cup: Piece = Hyperlink("🏆", self.event_url) if self.event_url else "🏆"
        if self.site and match.berth:
            return [[cup, " ", event_link(self.site, match.berth.tournament_id), " · "], [cup, " "]]
        return [[cup, " "]]

    def seeded(self, players: list[Person | None]) -> list[str]:
        """Name a tournament's players. None stands for one who is not public."""
        return [self.name(one) if one else f"Guest {seed}" for seed, one in enumerate(players, 1)]

    def fit(self, word: Callable[["NameStyle"], RichText]) -> RichText:
        """The link to a page is the last thing to go, which takes a very long host."""
        styles = (
            replace(self, room=room, is_brief=is_brief, site=site)
            for site in dict.fromkeys([self.site, None])
            for room, is_brief in _SQUEEZES
        )
        return first_that_fits(map(word, styles))

    def _cut(self, name: str) -> str:
        if len(name) > self.room and name.endswith("…"):
            # What tells two short DIDs apart is the last thing to go.
            name = name.removeprefix(SHORT_DID_PREFIX)
        return shorten(name, self.room)

    def _handle(self, person: Person) -> str:
        is_public = person.platform in (Platform.BLUESKY, Platform.HOUSE)
        name = self.names.get(person.uid) or (person.name if is_public else "a guest")
        return handle_or_short_did(person.key, name)
