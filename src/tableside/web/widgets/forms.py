"""Declares a route's form fields, so that FastAPI reads them and describes them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar, dataclass_transform

import fastapi
from fastapi import Depends, Request, UploadFile
from pydantic import AfterValidator
from starlette.datastructures import FormData

from tableside.reading.document import Document

T = TypeVar("T")


def posted(description: str, default: Any = "", alias: str | None = None) -> Any:
    """Declare a form field. One that is sent empty takes its default."""
    return fastapi.Form(default, description=description, alias=alias)


def uploaded(description: str, alias: str | None = None) -> Any:
    """Declare a form field that holds files."""
    return fastapi.File((), description=description, alias=alias)


def documents(files: Sequence[UploadFile]) -> list[Document]:
    """The contents of the files that were chosen in a file input."""
    for file in files:
        file.file.seek(0)  # a review reads them again under more rules
    return [Document(file.filename, file.file.read()) for file in files if file.filename]


async def _inputs(request: Request) -> FormData:
    return await request.form()


Files = Sequence[UploadFile]
Trimmed = Annotated[str, AfterValidator(str.strip)]
TapId = Annotated[
    str | None,
    AfterValidator(lambda id: id and id[:64]),
    fastapi.Form(description="Any id of up to 64 characters. The same id counts only once."),
]
Sent = Annotated[T, Depends()]  # a route takes its form as `form: Sent[SomeForm]`


@dataclass_transform()
@dataclass
class Form:
    """A form's fixed fields, which subclasses declare. `inputs` also has those that a game adds."""

    inputs: Annotated[FormData, Depends(_inputs)]

    def __init_subclass__(cls) -> None:
        dataclass(cls)
