"""Players who hold their own chains, by hand."""

from hashlib import sha256


class Holder:
    def __init__(self, name):
        self.name, self.chains = name, 0

    def commit(self):
        self.chains += 1
        self.links = [sha256(f"{self.name} {self.chains}".encode()).digest()]
        for _ in range(1000):
            self.links.append(sha256(self.links[-1]).digest())
        return f"commit {self.link()}"

    def link(self):
        return self.links.pop().hex()

    def answer(self, choices, banks=False):
        if banks and "bank" in choices:
            return "bank"
        word = choices[0].split()[0]
        return self.commit() if word == "commit" else f"{word} {self.link()}"
