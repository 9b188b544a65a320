"""Bytes to text, and text without what editors and word processors add to it."""

import re
import unicodedata

from tableside.errors import BadInput

_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *(f"cp{page}" for page in (874, 932, 949, 950, *range(1250, 1259))),
    "gb18030",
)
_ASCII_WORDS = re.compile(rb'(?<![^\s",;])[\t-~]{4,}(?![^\s",;])')
_FENCE = re.compile(r"\A(\s*)```[\w+-]*[ \t]*(?=\n)")
_UNSEEN = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\ufeff\ud800-\udfff]")
_INCHES = re.compile(r"""(?<=\d)(?:[\u201c\u201d″]|''|’’|\\")""")


def encoding_of(data: bytes) -> str:
    """The likeliest encoding, out of Unicode's and the Windows code pages."""
    from chardet import detect  # slow to load, and many commands read no file

    # A list's English keys would outweigh its few names, and make any code page look Western.
    names = _ASCII_WORDS.sub(b"", data)
    found = detect(names, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, compat_names=False)
    return found["encoding"] or "utf-8"


def decode(data: bytes, encoding: str) -> str:
    """The text with plain line ends, and without a code fence that was copied along with it."""
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        problem = "this is not a text file, or is damaged. Export it as JSON, CSV or plain text."
        raise BadInput(problem) from None
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    unfenced, fences = _FENCE.subn(r"\1", text)
    return unfenced.rstrip().removesuffix("```") if fences else text


def tidy(text: str) -> str:
    """One line with single spaces, composed accents and straight inch marks."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", _UNSEEN.sub("", text))
    elif text.isalnum():
        return text
    return _INCHES.sub('"', " ".join(text.split()))
