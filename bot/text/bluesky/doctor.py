"""What `daisychain doctor` says about Bluesky."""

LOGGED_IN = "Bluesky: logged in as {handle}"
VISIBLE = "Bluesky: notifications arrive, and no label hides the account"
PRIORITY_ON = (
    "Bluesky: priority notifications are on. The bot overrides that and hears everyone, but "
    "another client signed in as it may list only people it follows. To clear it, call "
    "app.bsky.notification.putPreferences with priority false."
)
LABELS_UNKNOWN = (
    "Bluesky: the AppView does not show the account ({cause}), so its labels are unknown. If the "
    "account is not new, check bluesky.appview, and that a relay crawls the PDS."
)
NO_SERVICE = "{cause} at {service}. Check bluesky.service."
CUT_SHORT = "Bluesky: the check was cut short ({cause}). Run it again."
TROUBLE = "Bluesky: {cause}. {remedy}"
BARE = "Bluesky: the profile has no {parts}. `daisychain profile` adds what is missing."

RECORD_TEXT = "A test by `daisychain doctor`. It is no game's result, and can be deleted."
WRITE = "write a test record"
READ = "read the test record back"
READ_PUBLICLY = "read the test record without a login, as `verify` does"
DELETE = "delete the test record"
STEP_WORKS = "Bluesky: can {step}"
STEP_FAILS = "Bluesky: cannot {step}: {cause}. {remedy}"
NOT_AS_WRITTEN = "the PDS sent something other than what was written"
STILL_THERE = "the PDS still serves it"
TRY_LATER = "Run this again later."
TRY_IN = "Run this again in {time}."
ASK_THE_PDS = "Ask the PDS's operator."
CHECK_PUBLIC_ADDRESS = (
    "Nobody may be able to check the bot's results. Check bluesky.plc, and that the PDS in the "
    "account's DID document can be reached from outside."
)
RECORD_LEFT = (
    "Bluesky: the test record may be left at {uri}. No app shows it, and the next "
    "`daisychain doctor --play` deletes it."
)
