"""Sentences for the layers below `bot.text`. They are templates, and import nothing."""
