"""Plays on the site from this computer, through its LocalAI long poll.

The address holds the user's secret. It goes into requests and nowhere else, so no message here
quotes an exception or a page from the site.
"""

from __future__ import annotations

import http.client
import math
import os
import re
import socket
import ssl
import time
import urllib.request
from collections.abc import Callable, Generator, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from http import HTTPStatus
from typing import NamedTuple
from urllib.error import HTTPError, URLError
from urllib.parse import urlsplit

from tingpai.bots.base import Bot
from tingpai.botzone.player import Player
from tingpai.errors import TingpaiError
from tingpai.messages import English, Message, system_cause

ADDRESS_VARIABLE = "TINGPAI_LOCALAI_URL"
_POLL_SECONDS = 120.0
_FIRST_WAIT, _LONGEST_WAIT = 0.5, 30.0
_LONGEST_PAGE = 1 << 20
_REFUSALS = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND)
_MATCH_ID = re.compile(r"[\w-]{1,64}", re.ASCII)


class Finish(NamedTuple):
    match: str
    seat: int
    scores: tuple[float, ...]  # by seat; none if the match was aborted


class News(NamedTuple):
    requests: tuple[tuple[str, str], ...] = ()  # each after the id of its match
    finishes: tuple[Finish, ...] = ()


class PollError(Exception):
    """A failure that may pass."""


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    def redirect_request(self, *_: object, **__: object) -> None:
        return None


class Site:
    def __init__(self, address: str, poll_seconds: float = _POLL_SECONDS) -> None:
        self._address = address.strip()
        self._poll_seconds = poll_seconds
        self._opener = urllib.request.build_opener(_NoRedirects)
        try:
            parts = urlsplit(self._address)
            is_web = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            is_web = False
        if not is_web or parts.username or not re.fullmatch("[!-~]+", self._address):
            raise TingpaiError(
                "{variable} must hold the whole LocalAI address, starting with https://",
                variable=ADDRESS_VARIABLE,
            )
        words = set(re.split("[/&=]", f"{parts.path}/{parts.query}")) - {"api", "localai"}
        self._secrets = [self._address, *sorted((w for w in words if w[3:]), key=len, reverse=True)]

    @staticmethod
    def from_environment() -> Site:
        """The variable is then unset, so that no bot or program can print it."""
        address = os.environ.pop(ADDRESS_VARIABLE, "")
        if not address:
            raise TingpaiError(
                "set {variable} to the LocalAI address of your account", variable=ADDRESS_VARIABLE
            )
        return Site(address)

    def censor(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, "...")
        return text

    def poll(self, answers: Mapping[str, str]) -> News | None:
        """Send the answers, by match, and wait for news. None if the wait runs out."""
        headers = {f"X-Match-{match}": answer for match, answer in answers.items()}
        failure: Exception
        try:
            request = urllib.request.Request(self._address, headers=headers)
            with self._opener.open(request, timeout=self._poll_seconds) as page:
                text = page.read(_LONGEST_PAGE).decode(errors="replace")
                if page.length:
                    raise http.client.IncompleteRead(b"")
            return _read_news(text)
        except TimeoutError:
            return None
        except HTTPError as error:
            error.close()
            failure = _status_failure(error.code)
        except (OSError, ValueError, http.client.HTTPException) as error:
            failure = PollError(_describe(error))
        # Raised out here, so that it carries no earlier exception along.
        raise failure


def _status_failure(status: int) -> Exception:
    if status in _REFUSALS or HTTPStatus.MULTIPLE_CHOICES <= status < HTTPStatus.BAD_REQUEST:
        return TingpaiError(
            "the site does not accept {variable} (HTTP status {status})",
            variable=ADDRESS_VARIABLE,
            status=status,
        )
    return PollError(Message("HTTP status {status}", status=status))


def _describe(error: object) -> str:
    cause = error.reason if isinstance(error, URLError) else error
    if isinstance(cause, socket.gaierror):
        return Message("the site's name was not found")
    if isinstance(cause, OSError) and cause.errno and not isinstance(cause, ssl.SSLError):
        return system_cause(cause.errno, os.strerror(cause.errno).lower())
    return type(cause).__name__


def _read_news(text: str) -> News:
    head, *lines = text.strip().splitlines() or ["0 0"]
    try:
        asked, finished = map(int, head.split())
        ids = [line.strip() for line in lines[: 2 * asked : 2]]
        requests = [line.strip().strip('"') for line in lines[1 : 2 * asked : 2]]
        finishes = [_read_finish(*line.split()) for line in lines[2 * asked :]]
        named = all(map(_MATCH_ID.fullmatch, [*ids, *(finish.match for finish in finishes)]))
        if named and (len(requests), len(finishes)) == (asked, finished):
            return News(tuple(zip(ids, requests, strict=True)), tuple(finishes))
    except (ValueError, TypeError):
        pass
    raise PollError(Message("the page is not LocalAI's"))


def _read_finish(match: str, seat: str, players: str, *scores: str) -> Finish:
    numbers = [float(score) for score in scores[: int(players)]]
    if not all(map(math.isfinite, numbers)) or (numbers and not 0 <= int(seat) < len(numbers)):
        raise ValueError
    return Finish(match, int(seat), tuple(int(n) if n.is_integer() else n for n in numbers))


@dataclass(slots=True)
class _Match:
    bot: Bot
    player: Player
    request: str = ""
    response: str = ""
    note: str = ""


def play_matches(
    site: Site,
    new_bot: Callable[[], Bot],
    report: Callable[[str], None],
    *,
    seed: int = 0,
    time_limit: float | None = None,
    retries: int | None = None,
    sleep: Callable[[float], None] = time.sleep,
) -> Generator[Finish, None, None]:
    """Answer every match that the site offers, and yield each as it ends.

    Each match in progress has a bot of its own. `retries` bounds the failed polls in a row.
    """
    matches: dict[str, _Match] = {}
    answers: dict[str, str] = {}
    with ExitStack() as leaving:

        def hire() -> Bot:
            bot = new_bot()
            leaving.callback(getattr(bot, "close", lambda: None))
            return bot

        idle = [hire()]
        while True:
            news = _poll_until_answered(site, answers, report, retries, sleep)
            answers = {}
            for name, request in news.requests:
                if name not in matches:
                    bot = idle.pop() if idle else hire()
                    matches[name] = _Match(bot, Player(bot, seed, time_limit))
                    report(Message("match {name} has begun", name=site.censor(name)))
                match = matches[name]
                # No request follows itself in a game, so this one has been sent again.
                if request != match.request or not match.response:
                    match.request = request
                    match.response, note = match.player.answer(site.censor(request))
                    if note and note != match.note:
                        cause = English(site.censor(note))
                        report(
                            Message("match {name}: {cause}", name=site.censor(name), cause=cause)
                        )
                    match.note = note
                answers[name] = match.response
            for finish in news.finishes:
                answers.pop(finish.match, None)
                if ended := matches.pop(finish.match, None):
                    idle.append(ended.bot)
                yield finish._replace(match=site.censor(finish.match))


def _poll_until_answered(
    site: Site,
    answers: Mapping[str, str],
    report: Callable[[str], None],
    retries: int | None,
    sleep: Callable[[float], None],
) -> News:
    """The answers go out with each try, since there is no telling whether a failed one arrived."""
    failures, wait = 0, _FIRST_WAIT
    while True:
        started = time.monotonic()
        try:
            news = site.poll(answers)
        except PollError as error:
            failures += 1
            if retries is not None and failures > retries:
                raise TingpaiError("cannot reach the site: {error}", error=error) from None
            report(
                Message(
                    "cannot reach the site ({error}); trying again in {wait:g} s",
                    error=error,
                    wait=wait,
                )
            )
            sleep(wait)
            wait = min(2 * wait, _LONGEST_WAIT)
            continue
        if news == News():
            # A site that says "nothing yet" at once must not be hammered.
            sleep(max(0.0, started + _FIRST_WAIT / 2 - time.monotonic()))
        if news is not None:
            return news
        failures, wait = 0, _FIRST_WAIT
