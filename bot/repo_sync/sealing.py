"""Encrypts what the store must keep of a sign-in."""

from base64 import urlsafe_b64encode
from hashlib import sha256
from typing import TypeVar

from cryptography.fernet import Fernet, InvalidToken
from pydantic import BaseModel, SecretStr

_Secret = TypeVar("_Secret", bound=BaseModel)


class Sealer:
    def __init__(self, key: SecretStr) -> None:
        self._fernet = Fernet(urlsafe_b64encode(sha256(key.get_secret_value().encode()).digest()))

    def seal(self, secret: BaseModel) -> str:
        return self._fernet.encrypt(secret.model_dump_json().encode()).decode()

    def open(self, sealed: str, shape: type[_Secret]) -> _Secret | None:
        """Return None for what was sealed under another key."""
        try:
            return shape.model_validate_json(self._fernet.decrypt(sealed))
        except InvalidToken:
            return None
