"""The words that all parts share: people, matches, commands, outcomes and notices."""
