"""Waiting for one of the school's systems. Either extra brings `requests`."""

import contextlib
from collections.abc import Iterator
from typing import Any

import requests
from django.db import connection

from botbattle.errors import HostError
from botbattle.web.logins import addresses


class Session(requests.Session):
    def request(self, *arguments: Any, **named: Any) -> requests.Response:
        named["timeout"] = addresses.TIMEOUT_SECONDS
        return super().request(*arguments, **named)


@contextlib.contextmanager
def calling(name: str) -> Iterator[None]:
    """Raises HostError if the system of that name fails."""
    connection.close()  # PostgreSQL has few, and a whole class may be waiting here.
    try:
        yield
    except requests.RequestException as error:
        raise HostError(f"{name} {_failure(error)}.") from None


def _failure(error: requests.RequestException) -> str:
    if isinstance(error, requests.Timeout):
        return f"did not answer within {addresses.TIMEOUT_SECONDS:g} seconds"
    if isinstance(error, requests.exceptions.SSLError):
        return "has a certificate that this server does not trust"
    if isinstance(error, requests.JSONDecodeError):
        return "did not answer in JSON"
    if error.response is not None:
        return f"answered with the error {error.response.status_code}"
    return "cannot be reached from this server"
