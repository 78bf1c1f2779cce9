"""Our addresses as the school's systems know them, and theirs as we may call them."""

from urllib.parse import urlsplit

from django.http import HttpRequest
from django.urls import reverse

from botbattle.web.common.students_address import number_of, students_address

TIMEOUT_SECONDS = 10.0
"""For each step of a call to the school."""


def own_url(request: HttpRequest, route: str) -> str:
    return students_address(request).url + reverse(route).removeprefix("/")


def is_private(url: str) -> bool:
    """Whether what is sent to it is hidden from the network."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    if not parts.hostname:
        return False
    number = number_of(parts.hostname)
    is_loopback = number.is_loopback if number else parts.hostname == "localhost"
    return parts.scheme == "https" or (parts.scheme == "http" and is_loopback)
