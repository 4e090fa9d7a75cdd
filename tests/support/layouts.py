"""The ways in which people save several records."""

import json


def envelope(record):
    return {"uri": "at://alice.test/a.b.c/" + record["matchId"], "cid": "bafyrei", "value": record}


def lines(values, **style):
    return "".join(json.dumps(value, **style) + "\n" for value in values)


def page(records, **style):
    return json.dumps({"records": [*map(envelope, records)], "cursor": "3m]}"}, **style)


LAYOUTS = {
    "JSON Lines": lines,
    "no last newline": lambda records: lines(records).strip(),
    "blank lines": lambda records: "\n \n" + lines(records).replace("\n", "\n\n\t\n"),
    "indented lines": lambda records: "".join(f"  {json.dumps(each)} \n" for each in records),
    "pretty records": lambda records: lines(records, indent=2),
    "tabs, sorted keys": lambda records: lines(records, indent="\t", sort_keys=True),
    "end to end": lambda records: "".join(map(json.dumps, records)),
    "joined files": lambda records: lines(records).replace("\n", "\n\ufeff"),
    "array": json.dumps,
    "pretty array": lambda records: json.dumps(records, indent=4),
    "a record a line, in an array": lambda records: (
        "[\n" + ",\n".join(map(json.dumps, records)) + "\n]"
    ),
    "getRecord": lambda records: lines(map(envelope, records)),
    "under value": lambda records: json.dumps([{"case": 1, "value": each} for each in records]),
    "listRecords": page,
    "pretty listRecords": lambda records: page(records, indent=2),
    "cursor first": lambda records: page(records, sort_keys=True),
    "pages": lambda records: page(records[:1]) + "\n" + page(records[1:]),
    "array of pages": lambda records: f"[{page(records[:1])}, {page(records[1:])}]",
}
