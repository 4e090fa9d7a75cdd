"""The words of the sign-in pages."""

from bot.atproto.oauth.errors import Fault

NOT_PRESSED_HERE = (
    "Nothing has happened yet. A sign-in starts only from the button on this page, and needs "
    "cookies to be allowed."
)
NOT_CONFIRMED = "Tick the box if that Discord account is yours."
TRY_AGAIN = "Nothing was saved. To try again, open the link again."
HANDLE_LABEL = "Your Bluesky handle"
MINE_LABEL = "That Discord account is mine, and I asked the bot for this link myself."
DISCORD_ACCOUNT = "Discord account"
BLUESKY_ACCOUNT = "Bluesky account"
KEEPS_WAR = "The bot will keep your WAR state in your Bluesky account."
KEEPS_MATCHES = "The bot will keep every match that carries your handle in your Bluesky account."
SHOWS_HANDLE = "That Discord account's results will carry your Bluesky handle in public."
MAY_CLOSE = "You can close this page."
UNDO_TITLE = "To undo it"
UNDO_ON_EITHER = (
    "At any time, use /unlink from that Discord account, or post “@{bot} unlink” on Bluesky."
)
UNDO_ON_DISCORD = "At any time, use /unlink from that Discord account."
UNDO_ON_BLUESKY = "At any time, post “@{bot} unlink” on Bluesky."
UNDO_BY_TELLING = "At any time, tell the bot “unlink”."
SAVED_STAYS = "What is already saved or published stays."
LASTS_TITLE = "How long it lasts"
LASTS_YEARS = (
    "On Bluesky's own servers, this sign-in lasts up to two years, or until about three months "
    "pass with nothing to save."
)
LASTS_WEEKS = "On Bluesky's own servers, this sign-in lasts two weeks."
STAY_LINKED = "The accounts stay linked until you undo it."
LINK_TITLE = "Link Discord to Bluesky"
LINK_BUTTON = "Link and sign in"
LINK_WARNING = (
    "If someone sent you this link, close the page: it would put your handle on their results. "
    "Anyone can copy a name, so check the ID."
)
SAVE_TITLE = "Keep your own records"
SAVE_BUTTON = "Sign in at your server"
SAVE_WARNING = "Only that account can sign in here, and doing so links it to no other."
ACCOUNT_BELOW = "The one that you give below"
LINKED = "You're signed in and linked"
SIGNED_IN = "You're signed in"
FAILED = "Not signed in"
EXPIRED = "That link is used up or too old"
ASK_AGAIN = "Ask the bot to save again."
TOO_MANY_TRIES = "Too many tries"
WAIT = "Wait a minute, and open the link again."
# A title, then its paragraphs.
OTHER_BROWSER = (
    "This sign-in began in another browser",
    "Nothing was linked or saved, and it gave the bot no access to your account.",
    "If you began it, open the bot's link again and stay in one browser, with cookies "
    "allowed. If an app opens the link in its own window, copy it into your usual browser.",
    "If someone else sent you here, close this page, and sign in only from a link that you "
    "asked the bot for.",
)
FAULTS = {
    Fault.UNKNOWN_ACCOUNT: "No account has that handle. Give the whole of it.",
    Fault.UNREACHABLE: "Your server could not be reached.",
    Fault.DENIED: "You turned the request down.",
    Fault.WRONG_ACCOUNT: "That is not the account that this link is for.",
    Fault.WRONG_ISSUER: "The answer did not come from that account's own server.",
    Fault.TOO_LITTLE_SCOPE: "Your server did not allow the game records to be written.",
    Fault.REFUSED: "Your server refused the sign-in.",
}
