"""Discord: its commands, buttons and boards."""
