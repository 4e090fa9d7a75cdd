"""Daisychain: a fair games table for Discord and Bluesky."""
