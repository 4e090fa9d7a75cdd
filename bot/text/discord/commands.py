"""How Discord lists the slash commands."""

from bot.games.daisy import OFFERED_TARGETS

DESCRIPTIONS = {
    "daisy": "A race with one die: roll, or bank",
    "daisy challenge": "Challenge someone to Daisy, or leave the seat open",
    "daisy solo": "Play Daisy against the bot",
    "sevenup": "Roll two dice until they total 7",
    "sevenup challenge": "Challenge someone to Seven-Up, or leave the seat open",
    "sevenup solo": "Play Seven-Up with the bot",
    "war": "The card game, under rules that you change",
    "war play": "Show your game of WAR, or start one",
    "war rules": "Show the house rules",
    "war propose": "Ask for a change to the house rules, for everyone",
    "war proposals": "List the proposals that wait for a ref",
    "war approve": "Apply a proposal (refs only)",
    "war reject": "Turn down a proposal, or dismiss a wish (refs only)",
    "war builds": "List the changes to the house rules",
    "war revert": "Ask to go back to the rules of an earlier build",
    "match": "Find your matches, and bring back a board that has gone",
    "tournament": "Brackets that run themselves",
    "tournament create": "Plan a tournament, once or on a schedule (needs Manage Events)",
    "tournament edit": "Change the next tournament, and those after it",
    "tournament list": "List the tournaments that are planned or under way",
    "tournament bracket": "Show the bracket, or who has signed up",
    "tournament start": "Start the next tournament now, with everyone who has joined",
    "tournament skip": "Skip the next tournament, and keep the schedule",
    "tournament end": "Stop the bracket under way or, if there is none, the schedule",
    "tournament drop": "Take a player out of a tournament",
    "stats": "Show a rating, record and bests on this server",
    "leaderboard": "Show this server's best Daisy players",
    "verify": "Check a match record, ours or the web game's",
    "glaze": "Choose the colour of your dice",
    "link": "Have your results published under your Bluesky handle",
    "save": "Keep your records in your own Bluesky repo",
    "unlink": "Go back to being anonymous on Bluesky",
    "forget": "Erase everything that the bot keeps about you",
    "settings": "Choose which of this server's results go to Bluesky",
    "help": "The rules, the commands, and why the dice are fair",
}

_RANGE = f"from {OFFERED_TARGETS[0]} to {OFFERED_TARGETS[-1]}"
# The subcommands of a group share their options.
OPTIONS = {
    "daisy": {
        "user": "Leave this out, and anyone may accept",
        "target": f"The score that wins, {_RANGE}",
        "level": "How well the bot plays (default: perfect)",
    },
    "sevenup": {"user": "Leave this out, and anyone may accept"},
    "war": {
        "rules": "Start anew under rules of your own, such as: aces low, add jokers",
        "change": "Such as: aces low and add jokers",
        "build": "Such as build-2. build-0 is the default rules",
    },
    "tournament": {
        "when": "Such as: in 2h, tomorrow 7pm, 8 January 19:00, every friday 19:00",
        "timezone": "The zone that the time is in, such as Europe/London",
        "game": "Daisy, unless you choose",
        "format": "Single elimination, unless you choose",
        "target": f"The score that wins a game of Daisy, {_RANGE}",
        "best_of": "How many games a pairing plays at most",
        "channel": "Where it is announced and played",
        "ping_role": "A role to ping when sign-up opens",
        "cap": "The most players. Any more join a waitlist",
        "number": "Which one, if there are several: see /tournament list",
        "no_ping": "Stop pinging a role",
        "player": "Whom to take out",
    },
    "stats": {"user": "Leave this out to see your own"},
    "verify": {
        "file": "A record as JSON, or several as JSON Lines",
        "link": "Or the link to a result post on Bluesky, or an at:// address",
    },
    "glaze": {"glaze": "Leave this out to see your glaze"},
    "save": {"what": "Your matches, your WAR state, or which of two WAR states to keep"},
    "settings": {"publish": "Leave this out to see the current choice"},
}
