"""WAR in the chat language."""
