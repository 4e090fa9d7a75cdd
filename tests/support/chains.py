"""Players who hold their own chains, by hand."""

from hashlib import sha256

CHAIN_LENGTH = 1000


def shorten_chains(monkeypatch, length):
    """For the house, the seat, the checker and `Holder` alike."""
    for module in ("bot.games.chains", "bot.records.fairness", __name__):
        monkeypatch.setattr(f"{module}.CHAIN_LENGTH", length)


class Holder:
    def __init__(self, name):
        self.name, self.chains = name, 0

    def commit(self):
        self.chains += 1
        self.links = [sha256(f"{self.name} {self.chains}".encode()).digest()]
        for _ in range(CHAIN_LENGTH):
            self.links.append(sha256(self.links[-1]).digest())
        return f"commit {self.link()}"

    def link(self):
        return self.links.pop().hex()

    def answer(self, choices, banks=False):
        if banks and "bank" in choices:
            return "bank"
        word = choices[0].split()[0]
        return self.commit() if word == "commit" else f"{word} {self.link()}"
