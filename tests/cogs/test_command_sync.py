import pytest

from cogs.command_sync import differing

OPTION = {"type": 4, "name": "target", "description": "To win"}
OURS = {
    "name": "daisy",
    "description": "A race",
    "nsfw": False,
    "dm_permission": True,
    "default_member_permissions": 0,
    "contexts": [0, 1],
    "options": [OPTION | {"required": False, "min_value": 0}],
}
AT_DISCORD = {
    "id": "1",
    "version": "2",
    "type": 1,
    "name": "daisy",
    "name_localizations": None,
    "description": "A race",
    "dm_permission": False,
    "default_member_permissions": "0",
    "contexts": [1, 0],
    "options": [OPTION | {"min_value": 0}],
}


def test_discords_way_of_writing_a_command_is_no_change():
    assert differing([OURS], [AT_DISCORD, {"type": 4, "name": "launch"}]) == []


@pytest.mark.parametrize(
    "change",
    [
        {"description": "Another"},
        {"type": 2},
        {"nsfw": True},
        {"contexts": [0]},
        {"default_member_permissions": None},
        {"options": [OPTION]},
        {"options": [OPTION | {"min_value": 0, "required": True}]},
        {"options": [OPTION | {"min_value": 0, "choices": [{"name": "ten", "value": 10}]}]},
    ],
)
def test_any_real_change_is_seen(change):
    assert differing([OURS], [AT_DISCORD | change]) == ["daisy"]
