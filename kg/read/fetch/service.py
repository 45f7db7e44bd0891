"""Requests to one service: spaced out, tried again where that can help, and never endless."""

import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any, TypeVar

import requests

from kg.errors import KGError

Answer = TypeVar("Answer")

_TRIES = 5
_LONGEST_WAIT = 300
_TIMEOUTS = (15, 120)  # to connect, and between the pieces of an answer
_PASSING = (406, 408, 429, 500, 502, 503, 504)  # arXiv throttles with 406 too


class BadResponseError(Exception):
    """An answer that another try may better, such as an empty or broken page."""


class Service:
    def __init__(self, name: str, *, pause: float) -> None:
        """`pause` is the seconds to leave between an answer and the next request."""
        self.session = requests.Session()
        self.session.headers["User-Agent"] = "abstract-kg"
        self._name = name
        self._pause = pause
        self._wait = 0.0

    def ask(
        self, method: str, url: str, read: Callable[[requests.Response], Answer], **options: Any
    ) -> Answer:
        """What `read` makes of the first answer that is no passing failure or bad response."""
        for attempt in range(_TRIES):
            time.sleep(self._wait)
            self._wait = max(self._pause, 2.0 ** (attempt + 1))
            try:
                response = self.session.request(method, url, timeout=_TIMEOUTS, **options)
                self._check(response)
                answer = read(response)
            except (requests.exceptions.SSLError, ValueError) as error:
                raise KGError(f"{self._name} cannot be asked at {url}: {error}") from error
            except requests.Timeout:
                cause = "it does not answer in time"
            except requests.RequestException:
                cause = "no connection; check the network and any proxy"
            except BadResponseError as error:
                cause = str(error)
            else:
                self._wait = self._pause
                return answer
        raise KGError(f"{self._name} ({url}) failed {_TRIES} times: {cause}. Try again later.")

    def _check(self, response: requests.Response) -> None:
        if response.status_code not in _PASSING:
            return
        wait = _seconds_asked(response)
        if wait > _LONGEST_WAIT:
            minutes = round(wait / 60)
            raise KGError(f"{self._name} limits requests. Try again in {minutes} minutes.")
        self._wait = max(self._wait, wait)
        raise BadResponseError(f"it answers {response.status_code} {response.reason}")


def checked(response: requests.Response) -> requests.Response:
    """For a plain file, which is there or is not."""
    if response.status_code == requests.codes.not_found:
        raise KGError(f"{response.url} does not exist. Check the year, and that it is published.")
    if not response.ok:
        raise KGError(f"{response.url} answers {response.status_code} {response.reason}.")
    return response


def _seconds_asked(response: requests.Response) -> float:
    """From the Retry-After header, or from the reset time in OpenReview's RateLimitError."""
    header = response.headers.get("Retry-After", "").strip()
    if header.isdecimal():
        return float(header[:9])
    with suppress(ValueError, TypeError, KeyError):
        if header:
            until = parsedate_to_datetime(header)
        else:
            until = datetime.fromisoformat(response.json()["details"]["resetTime"])
        return (until - datetime.now(UTC)).total_seconds()
    return 0
