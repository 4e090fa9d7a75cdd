"""A pledge that promised the beacon was salted by the round that followed it, and by no other."""

from tests.support.beacon import signed_round


def salts(evidence):
    headers = {}
    for match_id, header in evidence.marked("Match", or_taken=True):
        headers.setdefault(match_id, []).append(header)
    for record in evidence.records:
        match_id, given = record["matchId"], beacon_of(record)
        shown = sorted(headers.get(match_id, []), key=lambda each: each.versions[0].at)
        is_promised = bool(shown) and "beacon" in shown[0].versions[0].text
        if is_promised != bool(given):
            yield f"match {match_id} was {'' if is_promised else 'not '}promised the beacon"
        elif given:
            if given["round"] not in _rounds_allowed(shown):
                yield f"match {match_id} has round {given['round']}, not its pledge's"
            if given["signature"] != signed_round(given["round"]).signature:
                yield f"match {match_id} has a forged round"


def beacon_of(record):
    return record.get("daisychain", {}).get("salt", {}).get("beacon")


def _rounds_allowed(headers):
    """A bot that was killed cannot learn the time of a pledge that has since been taken away."""
    for header in headers:
        yield header.next_round
        if not header.was_taken:
            return
