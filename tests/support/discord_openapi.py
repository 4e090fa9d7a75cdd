"""Checking a request against Discord's own OpenAPI description."""

import json
import re
from functools import cache
from pathlib import Path

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

_BOOLEANS = {"1": True, "true": True, "0": False, "false": False}


class Violation(Exception):
    """A request that the description does not allow."""


@cache
def description_at(path):
    return Description(json.loads(Path(path).read_bytes()))


class Description:
    def __init__(self, document):
        self._root = Draft202012Validator(document)
        # `/users/@me` is tried before `/users/{user_id}`.
        self._paths = [
            (re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", template)), item)
            for template, item in sorted(document["paths"].items(), key=lambda p: p[0].count("{"))
        ]

    def check(self, request):
        if why := next(self._faults(request), None):
            raise Violation(f"{request.method} {request.path}: {why}")

    def _faults(self, request):
        for pattern, item in self._paths:
            found, operation = pattern.fullmatch(request.path), item.get(request.method.lower())
            if found and operation:
                break
        else:
            yield "no such route"
            return
        parameters = item.get("parameters", []) + operation.get("parameters", [])
        schemas = {each["name"]: each["schema"] for each in parameters}
        for name, text in (found.groupdict() | request.query).items():
            if name in schemas:
                yield from self._errors(name, _typed(text, schemas[name]), schemas[name])
            else:
                yield f"no such parameter: {name}"
        content = operation.get("requestBody", {}).get("content", {})
        if "application/json" in content:
            schema = content["application/json"]["schema"]
            yield from self._errors("body", _with_ids_as_text(request.body), schema)
        elif request.body:
            yield "this route takes no body"

    def _errors(self, name, value, schema):
        if error := best_match(self._root.evolve(schema=schema).iter_errors(value)):
            yield f"{name} at {error.json_path}: {error.message}"


def _typed(text, schema):
    if schema.get("type") == "boolean":
        return _BOOLEANS.get(text.lower(), text)
    return int(text) if schema.get("type") == "integer" and text.isdecimal() else text


def _with_ids_as_text(value, key=""):
    """Discord takes the ids that discord.py sends as numbers, though it describes strings."""
    if isinstance(value, list):
        return [_with_ids_as_text(each, key) for each in value]
    if isinstance(value, dict):
        # A component's `id` really is a number.
        return {
            name: _with_ids_as_text(each, "_id" if (key, name) == ("attachments", "id") else name)
            for name, each in value.items()
        }
    is_id = key in ("users", "roles") or (key.endswith("_id") and key != "custom_id")
    return str(value) if is_id and isinstance(value, int) else value
