"""What import-linter and mypy cannot hold."""

import ast
import re
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

from bot.house.routes import HANDLERS
from bot.model.commands import Command
from bot.model.talk import Talk

ROOT = Path(__file__).parents[1]
SENTENCE = re.compile(r"[A-Z][\w'’]* (\S+ ){2,}.*[a-z)`”]['’]?[.?!]\s*$", re.DOTALL)


@cache
def source():
    return {
        path.relative_to(ROOT).as_posix(): ast.parse(path.read_bytes())
        for package in ("bot", "cogs")
        for path in (ROOT / package).rglob("*.py")
    }


def nodes(*folders):
    for path, tree in source().items():
        if path.startswith(folders):
            yield from ((path, node) for node in ast.walk(tree))


def test_no_class_name_is_defined_twice():
    names = Counter(n.name for _, n in nodes("bot", "cogs") if isinstance(n, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []


def test_platforms_hold_no_transaction():
    used = nodes("cogs", "bot/bluesky", "bot/terminal", "bot/web")
    assert [p for p, n in used if getattr(n, "attr", None) in ("transaction", "store")] == []


def test_the_house_names_no_platform():
    named = {
        (path, node.attr)
        for path, node in nodes("bot/house")
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) == "Platform"
    }
    assert [each for each in named if each[1] != "HOUSE"] == []


def test_every_command_has_a_handler():
    def leaves(kind):
        return {leaf for each in kind.__subclasses__() for leaf in leaves(each)} or {kind}

    assert leaves(Command) == {Talk, *HANDLERS}  # Talk is first read as one of the others.


def sentences(node):
    """Yield the sentences in code, leaving out docstrings, logs and `--help`."""
    is_log = isinstance(node, ast.Call) and re.match(
        r"_?log\.|click\.option", ast.unparse(node.func)
    )
    if is_log or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
        return
    if isinstance(node, ast.JoinedStr | ast.Constant):
        parts = getattr(node, "values", [node])
        text = "".join(str(each.value) if isinstance(each, ast.Constant) else "x" for each in parts)
        if SENTENCE.search(text) and "(?:" not in text:
            yield text
        return
    for child in ast.iter_child_nodes(node):
        yield from sentences(child)


@pytest.mark.parametrize(
    ("code", "count"), [('say(f"It is {x}\'s turn now.")', 1), ('"Not code at all."', 0)]
)
def test_sentences_are_found(code, count):
    assert len(list(sentences(ast.parse(code)))) == count


def test_sentences_live_in_bot_text():
    # The list of commands is `--help` too.
    elsewhere = [p for p in source() if not p.startswith(("bot/text/", "bot/cli/__init__"))]
    assert [(path, text) for path in elsewhere for text in sentences(source()[path])] == []
