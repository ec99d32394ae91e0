"""Who is let in, and how often."""

import contextlib
import time
from collections import Counter
from collections.abc import Iterator
from urllib.parse import urlsplit

from attrs import define, frozen
from starlette.datastructures import Headers

from .._service import PREFIX, Fault, FaultError, Guest, Links

_LOOPBACK = ("127.0.0.1", "localhost")


@frozen
class Limits:
    """A token has `burst` requests in hand, and gains `rate` a second."""

    rate: int
    burst: int
    at_once: int
    streams: int


SEAT = Limits(rate=40, burst=400, at_once=24, streams=8)
MANY = Limits(rate=400, burst=2000, at_once=200, streams=50)  # the host's, and the spectators' link


@frozen
class Visitor:
    """With no `guest` it is the host, who has no `token` either on a server that is not shared."""

    token: str = ""
    guest: Guest | None = None

    @property
    def limits(self) -> Limits:
        return SEAT if self.guest and self.guest.seat else MANY


@define
class _Bucket:
    level: float
    filled: float


class AccessControl:
    """It is used from the event loop alone. If it is `shared`, everyone needs a token."""

    def __init__(self, links: Links, *, shared: bool) -> None:
        self._links, self._shared = links, shared
        self._buckets: dict[str, _Bucket] = {}
        self._open = Counter[tuple[str, bool]]()

    def foreign(self, headers: Headers) -> str:
        """Why another site is refused: by Origin its scripts and forms, by Host a rebound name.

        Rebinding a name gains nothing where tokens are needed, and there any name may be ours.
        """
        host = headers.get("host", "").lower()
        name, colon, port = host.partition(":")
        if not self._shared and (name not in _LOOPBACK or (colon and not port.isdecimal())):
            return f"this server answers only as {' or '.join(_LOOPBACK)}"
        own, public = [f"http://{host}"], urlsplit(self._links.base)
        if self._shared:
            own += [f"https://{host}", f"{public.scheme}://{public.netloc}".lower()]
        return (
            "" if headers.get("origin", own[0]) in own else "this server answers only its own page"
        )

    def visitor(self, headers: Headers) -> Visitor:
        scheme, _, token = headers.get("authorization", "").partition(" ")
        token = token.strip() if scheme.lower() == "bearer" else ""
        if not self._shared and not token.startswith(PREFIX):
            return Visitor()
        if not token:
            problem = (
                "this table needs a link: yours from the host, or the one that `serve` printed"
            )
            raise FaultError(Fault.BAD_TOKEN, problem)
        visitor = Visitor(token, self._links.guest(token))
        self.check(visitor)
        return visitor

    def check(self, visitor: Visitor) -> None:
        token = visitor.token
        if token and not (self._links.guest(token) or self._links.is_host(token)):
            problem = "this link is not valid, or its game is deleted; ask the host for a new one"
            raise FaultError(Fault.BAD_TOKEN, f"{problem}. The host's own is in their terminal")

    @contextlib.contextmanager
    def admitting(self, visitor: Visitor, *, stream: bool = False) -> Iterator[None]:
        key, limits = (visitor.token, stream), visitor.limits
        if visitor.token:
            self._spend(visitor.token, limits)
            if self._open[key] >= (most := limits.streams if stream else limits.at_once):
                problem = f"this link has {most} connections, the limit; close a tab"
                raise FaultError(Fault.TOO_MANY_REQUESTS, problem)
        self._open[key] += 1
        try:
            yield
        finally:
            self._open[key] -= 1

    def _spend(self, token: str, limits: Limits) -> None:
        now = time.monotonic()
        bucket = self._buckets.setdefault(token, _Bucket(limits.burst, now))
        bucket.level = min(bucket.level + (now - bucket.filled) * limits.rate, limits.burst)
        bucket.filled = now
        if bucket.level < 1:
            problem = f"this link is past its limit of {limits.rate} requests a second"
            raise FaultError(Fault.TOO_MANY_REQUESTS, problem)
        bucket.level -= 1
