"""The chat language: text to commands, and outcomes to words."""
