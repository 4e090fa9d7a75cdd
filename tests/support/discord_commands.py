"""Slash commands as Discord keeps them, and as it reports their use."""

from discord import AppCommandOptionType as Option

from tests.support.discord_world import Refusal

ENTRY_POINT = 4
_DEFAULTS = {
    "type": 1,
    "description": "",
    "default_member_permissions": None,
    "dm_permission": True,
    "contexts": None,
    "integration_types": [0],
    "nsfw": False,
}


def overwrite(world, wanted):
    """Replace all the commands. One that stays keeps its id."""
    ids = {_key(each): each["id"] for each in listed(world)}
    if {key for key in ids if key[0] == ENTRY_POINT} - set(map(_key, wanted)):
        why = "You cannot remove this app's Entry Point command in a bulk update operation."
        raise Refusal(400, 50240, why)
    world.commands = [each | {"id": ids.get(_key(each))} for each in wanted]
    return listed(world)


def listed(world):
    """Return the commands with Discord's own fields, also those that a test put there."""
    for command in world.commands:
        made = str(world.new_id())
        own = {"id": made, "version": made, "application_id": str(world.bot.id)}
        kept = own | _DEFAULTS | _trimmed(command, keep={"dm_permission"})
        if kept["default_member_permissions"] is not None:
            kept["default_member_permissions"] = str(kept["default_member_permissions"])
        command.clear()
        command.update(kept)
    return world.commands


def invocation(world, command, options, focused=None):
    """Return an interaction's data. An option is a plain value, or a thing of the world."""
    name, *subcommands = command.split()
    declared = root = _named(name, listed(world))
    data = level = {"id": root["id"], "name": name, "type": 1, "resolved": {}}
    for word in subcommands:
        declared = _named(word, declared["options"])
        level["options"] = [{"name": word, "type": declared["type"]}]
        level = level["options"][0]
    level["options"] = [
        _option(_named(key, declared["options"]), value, data["resolved"], key == focused)
        for key, value in options.items()
    ]
    return data


def _key(command):
    return command.get("type", 1), command["name"]


def _trimmed(declared, keep=()):
    kept = {
        key: value
        for key, value in declared.items()
        if not (value is None or value in ([], {}) or (value is False and key not in keep))
    }
    if "options" in kept:
        kept["options"] = [_trimmed(option) for option in kept["options"]]
    return kept


def _named(name, declared):
    return {each["name"]: each for each in declared}[name]


def _option(declared, value, resolved, is_focused):
    option = {"name": declared["name"], "type": declared["type"]}
    if is_focused:
        assert declared.get("autocomplete"), f"{declared['name']} has no autocomplete"
        return option | {"value": value, "focused": True}
    match Option(declared["type"]):
        case Option.user:
            member = value.member_json()
            things = {"users": member.pop("user"), "members": member}
        case Option.attachment:
            things = {"attachments": value.json()}
        case Option.role:
            things = {"roles": value.json()}
        case Option.channel:
            things = {"channels": value.json() | {"permissions": str(value.permissions.value)}}
        case _:
            return option | {"value": value}
    for kind, thing in things.items():
        resolved.setdefault(kind, {})[str(value.id)] = thing
    return option | {"value": str(value.id)}
