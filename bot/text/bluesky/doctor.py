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
