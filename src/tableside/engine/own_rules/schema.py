"""A club's own rule as it is written: plain data, which travels with every game and file."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from tableside.engine.declarations.conditions import slug

Until = Literal["end-of-turn", "end-of-next-turn", "removed"]
Name = Annotated[str, Field(max_length=80)]
Sentence = Annotated[str, Field(max_length=400)]


def _as_text(value: Any) -> Any:
    return str(value) if isinstance(value, int | float) else value


class _Written(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True)


class WrittenEffect(_Written):
    """One of a hook's effects, with whichever of these it takes."""

    do: Name
    who: Name = ""  # by default, the hook's first unit
    amount: Annotated[Name, BeforeValidator(_as_text)] = ""
    marker: Name = ""
    until: Until = "removed"
    text: Sentence = ""


class WrittenTest(_Written):
    """A test that a clause calls for, and the result `on` which its effects happen."""

    roll: Name
    who: Name = ""
    modifier: Annotated[int, Field(ge=-12, le=12)] = 0
    on: Literal["failure", "success"] = "failure"


class Clause(_Written):
    """Effects that happen `at` a hook, if its condition, its question and its test all allow."""

    at: Name
    when: str = ""
    ask: Sentence = ""
    test: WrittenTest | None = None
    then: Annotated[tuple[WrittenEffect, ...], Field(max_length=8)]


class OwnRule(_Written):
    """A club's rule without code: a title and some clauses."""

    title: Annotated[Name, Field(min_length=1)]
    name: Name = ""  # by default, the title in lower case with hyphens
    summary: Sentence = ""
    clauses: Annotated[tuple[Clause, ...], Field(max_length=12)]

    @model_validator(mode="after")
    def _named(self) -> "OwnRule":
        name = slug(self.name or self.title)
        if not name:
            raise ValueError("a rule needs a title with a letter or a digit in it. Add one.")
        object.__setattr__(self, "name", name)
        return self
