"""What every route may ask for: the site, the form that was sent, and proof of being the host."""

from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from ipaddress import ip_address
from secrets import compare_digest, token_urlsafe
from typing import Annotated, Self

from fastapi import Depends, HTTPException, Request
from starlette.datastructures import FormData, UploadFile

from tableside.match.matches import Matches
from tableside.playtest.jobs import Jobs
from tableside.reading.document import Document
from tableside.store.club_store import ClubStore
from tableside.store.database import Database
from tableside.store.games import SavedGames
from tableside.web.server.lan_addresses import lan_urls

HOST_COOKIE = "tableside-host"
MOST_FIELDS = 20_000
MOST_FIELD_BYTES = 4 * 2**20


@dataclass(frozen=True)
class Website:
    """All that one server holds."""

    database: Database
    store: ClubStore
    matches: Matches
    lan_port: int | None = None  # set if the room's phones may reach us
    host_key: str = field(default_factory=lambda: token_urlsafe(16))
    playtests: Jobs = field(default_factory=Jobs)

    @classmethod
    def of(cls, database: Database, lan_port: int | None = None) -> Self:
        return cls(database, ClubStore(database), Matches(SavedGames(database)), lan_port)

    def lan_urls(self) -> list[str]:
        """Our addresses, looked up afresh: the laptop may have changed networks."""
        return [] if self.lan_port is None else lan_urls(self.lan_port)

    def admits_host(self, key: str) -> bool:
        return compare_digest(key.encode(), self.host_key.encode())


async def _site(request: Request) -> Website:
    site: Website = request.app.state.site
    return site


async def _form(request: Request) -> AsyncIterator[FormData]:
    async with request.form(max_fields=MOST_FIELDS, max_part_size=MOST_FIELD_BYTES) as form:
        yield form


TheSite = Annotated[Website, Depends(_site)]
Form = Annotated[FormData, Depends(_form)]


def is_loopback(request: Request) -> bool:
    """Whether this comes from the computer that runs the server."""
    try:
        return ip_address(request.client.host if request.client else "").is_loopback
    except ValueError:
        return False


async def _host_only(request: Request, site: TheSite) -> None:
    if not (is_loopback(request) or site.admits_host(request.cookies.get(HOST_COOKIE, ""))):
        raise HTTPException(403, "This page is the host's. Scan a seat's QR code to join a game.")


HOST_ONLY = Depends(_host_only)


def uploads(form: FormData, name: str) -> list[Document]:
    """The files chosen in a file input."""
    files = [each for each in form.getlist(name) if isinstance(each, UploadFile)]
    return [Document(file.filename, file.file.read()) for file in files if file.filename]
