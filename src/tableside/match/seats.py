"""Seats: unguessable links, each with what it may see and do."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from secrets import token_urlsafe

from tableside.engine.play.replay import LogLine
from tableside.errors import BadInput

HOST, PLAYER, SPECTATOR = "host", "player", "spectator"


class NotYours(BadInput):
    """This seat may not do that."""


@dataclass(frozen=True)
class Seat:
    """A role at one game: the host, a spectator, or a player for one side.

    The host plays for both sides; but against the bot it has a side, and sees only what that sees.
    """

    token: str
    role: str
    side: str | None = None

    @property
    def name(self) -> str:
        """Its side, or else its role."""
        return self.side or self.role.title()

    @property
    def is_host(self) -> bool:
        """Whether it is the host's."""
        return self.role == HOST

    @property
    def plays(self) -> bool:
        """Whether it is any seat but a spectator's."""
        return self.role != SPECTATOR

    def acts_for(self, side: str | None) -> bool:
        """Whether it may give this side's orders; any player may give those of no side."""
        return self.plays and (side in (None, self.side) or (self.is_host and not self.side))

    def sees(self, secret: str | None) -> bool:
        """Whether it may read a secret of this side. None is no secret."""
        return secret is None or self.acts_for(secret)

    def readable(self, lines: Iterable[LogLine]) -> tuple[LogLine, ...]:
        """The lines that it may read."""
        return tuple(line for line in lines if self.sees(line.secret))

    def must_act_for(self, side: str | None) -> None:
        """Raise `NotYours` unless it may give this side's orders."""
        if not self.plays:
            raise NotYours("A spectator can only watch. Ask the host for a player's seat.")
        if not self.acts_for(side):
            raise NotYours(f"That is for {side} to do.")

    def must_host(self) -> None:
        """Raise `NotYours` unless it is the host."""
        if not self.is_host:
            raise NotYours("Only the host can do that.")


def new_seats(sides: Sequence[str], bots: Collection[str] = ()) -> list[Seat]:
    """A seat for each side, a spectator and the host, each with a new token."""
    people = [side for side in sides if side not in bots]
    own = people[0] if bots and people else None
    roles = [*((PLAYER, side) for side in sides), (SPECTATOR, None), (HOST, own)]
    return [Seat(token_urlsafe(16), role, side) for role, side in roles]
