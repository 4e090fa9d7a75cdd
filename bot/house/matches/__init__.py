"""Dice matches, from the challenge to the record."""
