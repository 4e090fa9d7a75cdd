"""The referee."""

from bot.house.house import House

__all__ = ["House"]
