"""Why a server, a repo or the bot's account cannot be used. Most follow a colon."""

SOME_HOST = "that address"
TOO_BIG = "{host} sent over {mb} MB"
TOO_SLOW = "{host} did not answer in {seconds:g} s"
TOO_MANY_REDIRECTS = "{host} redirects too often"
PRIVATE_HOST = "{host} leads to a private address, and allow_private_hosts is off"
UNREACHABLE = "{host} cannot be reached"
NOT_HTTPS = "{host} is not HTTPS, and allow_private_hosts is off"
MIRROR_FAILED = "{host} answered {status}"
NOT_THE_ROUND = "{host} sent something that is not the round asked for"
FORGED_ROUND = "{host} sent a round whose signature does not fit beacon.public_key"
STALE_ROUND = "the newest round at {host} is over a minute old by this machine's clock"
NOT_A_RECORD = "the PDS of {repo} sent something that is not a record"
NOT_A_LIST = "the PDS of {repo} sent something that is not a list"
NO_RECORD = "the repo of {repo} has no such record"
PDS_FAILED = "the PDS of {repo} answered {status}"
NO_REPO = "{name} is not an account with a repo"
DID_LOOKUP_FAILED = "the DID of {name} cannot be looked up now (HTTP {status})"
BAD_DID = "the DID of {name} does not resolve"
NO_PDS = "the DID of {name} names no PDS"
UNCLAIMED_HANDLE = "the handle {name} is not claimed by the DID that it points to"
UNKNOWN_HANDLE = "nobody has the handle {handle}"
HANDLE_LOOKUP_FAILED = "the handle {handle} cannot be looked up now (HTTP {status})"
LOGIN_REFUSED = (
    "Bluesky refused the login of {handle} at {service}. Check bluesky.handle, and put a new app "
    "password in bluesky.app_password."
)
NOT_JSON = "Bluesky's answer was not JSON"
SESSION_REFUSED = "Bluesky refuses a fresh session"
SESSION_DIED = "the session died again"
RATE_LIMITED = "Bluesky's rate limit was reached"
NO_ANSWER = "Bluesky did not answer ({cause})"
BLUESKY_FAILED = "Bluesky answered {status}"
# The cause and the remedy of each `Trouble`, by its value.
TROUBLES = {
    "needs-review": (
        "the account is labelled needs-review, so only its followers see its replies",
        "Ask Bluesky's support to review the account. Until then, players can follow it.",
    ),
    "hidden": (
        "the account is labelled !hide, so the app hides its posts",
        "Sign in to the app as the bot, and appeal the label on its profile.",
    ),
    "no-appview": (
        "the PDS gets no answer from the AppView, so no mention arrives",
        "Check that bluesky.appview is the AppView's DID, and that the PDS can reach it.",
    ),
    "deactivated": (
        "the account is deactivated",
        "Sign in to the app with the account's main password, and reactivate it.",
    ),
    "taken-down": (
        "the account has been taken down or suspended",
        "Appeal to Bluesky's moderation or to the PDS's operator. A new password will not help.",
    ),
}
