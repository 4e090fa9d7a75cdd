"""Tournaments in the chat language."""
