"""Writing messages on the loopback Discord, within the real one's limits."""

import re
from copy import deepcopy
from dataclasses import replace
from itertools import count

from discord import ComponentType

from tests.support.discord_world import (
    COMPONENTS_V2,
    EPHEMERAL,
    LOADING,
    SILENT,
    THREAD_CREATED,
    Message,
    Push,
    Refusal,
    Version,
    invalid,
    of_type,
    walk,
)


def post(world, channel, body, uploads, origin=None):
    flags = body.get("flags", 0) & (EPHEMERAL | LOADING | SILENT)
    message = Message(world.new_id(), channel, world.bot, flags=flags, origin=origin or {})
    _write(world, message, body, uploads)
    world.messages[message.id] = message
    if not message.is_private:
        channel.messages.append(message)
        for target in (*message.mentions, *message.mentioned_roles):
            world.pushes.append(Push(target, message.content, message))
        if channel.parent and message.content:
            channel.members |= message.mentions
    return message


def say(world, author, channel, words, message_id=None, origin=None):
    """Add a message that no request of the bot's wrote."""
    message = Message(message_id or world.new_id(), channel, author, words, origin=origin or {})
    message.versions.append(Version(world.now(), words, []))
    world.messages[message.id] = message
    channel.messages.append(message)
    return message


def announce_thread(world, thread):
    """Discord's "started a thread", which has the thread's id unless a message has."""
    reference = {"channel_id": str(thread.id), "guild_id": str(thread.guild_id)}
    origin = {"type": THREAD_CREATED, "message_reference": reference}
    own_id = None if thread.id in world.messages else thread.id
    say(world, world.bot, thread.parent, thread.name, own_id, origin)


def edit(world, message, body, uploads):
    """Change the fields that the body names. A refused edit changes nothing."""
    if message.deleted_at is not None:
        raise Refusal(404, 10008, "Unknown Message")
    draft = replace(message, flags=message.flags & ~LOADING)
    _write(world, draft, body, uploads)
    vars(message).update(vars(draft))
    return message


def delete(world, message):
    world.deleted.append(world.messages.pop(message.id))
    message.deleted_at = world.now()
    if not message.is_private:
        message.channel.messages.remove(message)


def _write(world, message, body, uploads):
    # Once a message is in Components V2 it stays so.
    message.flags |= body.get("flags", 0) & COMPONENTS_V2
    if "content" in body:
        message.content = body["content"] or ""
    if "embeds" in body:
        message.embeds = body["embeds"] or []
    if "attachments" in body:
        kept = {int(attachment["id"]) for attachment in body["attachments"]}
        message.files = [file for file in message.files if file.id in kept]
    message.files = message.files + [world.upload(name, data) for name, data in uploads]
    if "components" in body:
        message.components = _settle(deepcopy(body["components"] or []), message.files)
    _check(message)
    _mention(world, message, body.get("allowed_mentions"))
    message.versions.append(Version(world.now(), message.text, message.components))


def _mention(world, message, allowed):
    """Every write finds the mentions afresh, whatever an earlier one allowed."""
    if allowed is None:
        allowed = {"parse": ["users"] if message.origin else ["users", "roles"]}
    displays = of_type(ComponentType.text_display, message.components)
    text = "\n".join([message.content, *(each["content"] for each in displays)])

    def found(kind, pattern):
        ids = set(map(int, re.findall(pattern, text)))
        if kind not in allowed.get("parse", []):
            return ids & set(map(int, allowed.get(kind, [])))
        if allowed.get(kind):
            raise invalid(f"{kind} are both parsed and listed")
        return ids

    channel = message.channel
    roles = channel.guild.roles.values() if channel.guild else []
    open_roles = {r.id for r in roles if r.mentionable or channel.permissions.mention_everyone}
    message.mentions = found("users", r"<@!?(\d+)>")
    message.mentioned_roles = found("roles", r"<@&(\d+)>") & open_roles
    message.mentioned_users = [world.users[each] for each in message.mentions & world.users.keys()]


def _settle(components, files):
    """Number the components, and point `attachment://` media at the uploaded files."""
    taken = {component.get("id") for component in walk(components)}
    free_ids = (number for number in count(1) if number not in taken)
    uploaded = {f"attachment://{file.name}": file for file in files}
    for component in walk(components):
        component["id"] = component.get("id") or next(free_ids)
        for holder in (component, *component.get("items", [])):
            media = holder.get("media") or holder.get("file")
            if media and media["url"].startswith("attachment://"):
                if (file := uploaded.get(media["url"])) is None:
                    raise invalid(f"{media['url']} was not uploaded")
                media.update(url=file.url, proxy_url=file.url, attachment_id=str(file.id))
    return components


def _check(message):
    components = list(walk(message.components))
    custom_ids = [each["custom_id"] for each in components if "custom_id" in each]
    rows = of_type(ComponentType.action_row, message.components)
    faults = {
        "content is over 2,000 characters": len(message.content) > 2000,
        "a custom id is over 100 characters": any(len(each) > 100 for each in custom_ids),
        "a custom id is repeated": len(set(custom_ids)) < len(custom_ids),
        "a label is over 80 characters": any(len(c.get("label") or "") > 80 for c in components),
        "a row must hold 1 to 5": any(not 1 <= len(row["components"]) <= 5 for row in rows),
    }
    if message.flags & COMPONENTS_V2:
        texts = of_type(ComponentType.text_display, message.components)
        faults |= {
            "Components V2 allows no content or embeds": message.content or message.embeds,
            "over 40 components": len(components) > 40,
            "text is over 4,000 characters": sum(len(each["content"]) for each in texts) > 4000,
        }
    else:
        faults["only rows without Components V2"] = rows != message.components
    for why, is_at_fault in faults.items():
        if is_at_fault:
            raise invalid(why)
    if not (message.text or message.files or components or message.flags & LOADING):
        raise Refusal(400, 50006, "Cannot send an empty message")


def unseen_mark(text):
    """Return the kind and subject of a mark that has no width, if the text has one."""
    found = re.search("^-# (\u2060\u200b\u2060)?\u2060([\u200b\u200c]+)\u2060$", text, re.MULTILINE)
    return found and ("Nudge" if found[1] else "Note", ascii(found[2]))


def has_mark(text, kind):
    """Say whether its small print makes it a Board, say."""
    return f"\n-# {kind} " in text or kind in (unseen_mark(text) or ())
