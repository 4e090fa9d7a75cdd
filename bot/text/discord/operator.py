"""What the operator reads when Discord refuses the bot, and in `doctor`."""

# The bot needs each of these, and its invite asks for them.
PERMISSIONS = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    "read_message_history": "Read Message History",
    "create_public_threads": "Create Public Threads",
    "send_messages_in_threads": "Send Messages in Threads",
}

BAD_TOKEN = (
    "Discord refused the token. Reset it on the Bot page of the Developer Portal, "
    "and put the new one in discord.token."
)
_UPGRADE = "Upgrade Daisychain and discord.py."
CLOSED = "Discord closed the connection ({code}): {cause}"
CLOSE_CODES = {
    4004: "the token is no longer valid, as after a reset. Put the current one, from the Bot page "
    "of the Developer Portal, in discord.token.",
    4010: f"it refused the bot's shard number. Start the bot again. If it recurs: {_UPGRADE}",
    4011: "the bot is now in too many servers for its shards. It will ask for more.",
    4012: f"it no longer serves this version of its API. {_UPGRADE}",
    4013: f"it does not know the intents that the bot asked for. {_UPGRADE}",
    4014: "the application may not use an intent that the bot asked for. "
    "Check the Bot page of the Developer Portal.",
}
BAD_STATUS = "Cannot reach Discord: it answered {status}."
UNREACHABLE = "Cannot reach Discord ({cause}). Check the network."
RATE_LIMITED = "Discord is rate limiting the bot (429) for {seconds} s."
BANNED = (
    "Discord has blocked this machine's address (429) for {seconds} s. Another program at the same "
    "address may be the cause."
)
MALFORMED_TOKEN = (
    "discord.token holds a line break or another character that no token has. Copy it again."
)

LOGGED_IN = "Discord: logged in as {user}"
INVITE = "Invite link: {url}"
NO_SERVER = "The bot is in no server yet. Open the invite link."
ROLE_LACKS = "Server {name!r}: give the bot's role {lacking}."
ROLE_IS_FINE = "Server {name!r}: the bot's role has every permission it needs"
NO_GUILD_INSTALL = (
    "No server can add the bot. On the Installation page of the Developer Portal, tick Guild "
    "Install."
)
NO_DEFAULT_SCOPES = "Install scopes: no defaults are set, so use the invite link"
NO_BOT_SCOPE = (
    "The Add App button gives a server the commands without the bot. On the Installation page of "
    "the Developer Portal, add the scope `bot` under Guild Install."
)
SCOPES_ARE_FINE = "Install scopes: the Add App button adds the bot"
USER_INSTALL = (
    "The commands work only in a server that has the bot. On the Installation page of the "
    "Developer Portal, untick User Install."
)
CODE_GRANT = (
    "The invite link cannot add the bot. On the Bot page of the Developer Portal, turn off "
    "Requires OAuth2 Code Grant."
)
ENDPOINT_IS_SET = (
    "Discord sends every command and click to a web address, so the bot hears none. On the General "
    "Information page of the Developer Portal, clear Interactions Endpoint URL."
)
NO_ENDPOINT = "Interactions: no endpoint URL takes them from the bot"
NO_COMMANDS = "Commands: none is registered yet. `run` registers them."
COMMANDS_DIFFER = (
    "Commands: Discord's differ from this version's in {names}. `run` puts them right when it "
    "starts."
)
COMMANDS_ARE_FINE = "Commands: all {count} are registered"
