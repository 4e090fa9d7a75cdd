"""WAR's records: a player's state, and the house rules."""
