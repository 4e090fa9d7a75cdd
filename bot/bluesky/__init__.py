"""Bluesky: playing by mention, and publishing results."""
