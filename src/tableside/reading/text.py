"""Bytes to text, whatever saved them."""

import codecs
import re
import unicodedata

from tableside.errors import BadInput

# UTF-32 comes first because its little-endian mark begins with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_WESTERN = "cp1252"
_OTHER_SCRIPTS = ["cp1251", "cp1253", "cp932", "gb18030", "cp949", "cp950"]
_DECLARED = re.compile(rb"""\s*<\?xml[^>]{0,80}encoding=["']((?:iso-8859|windows)-\d+)""", re.I)
_FOREIGN_WORD = re.compile(rb"[\x80-\xff]{4}[\x40-\xff]*")
_BINARY = re.compile(r"[\x00-\x08\x0e-\x1a]")
_FENCE = re.compile(r"\A(\s*)```[\w+-]*[ \t]*(?=\n)")
_UNSEEN = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\ufeff\ud800-\udfff]")
_INCHES = re.compile(r"""(?<=\d)(?:[\u201c\u201d″]|''|’’|\\")""")


def encoding_of(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    start = data[:400]
    for encoding, high_bytes in (("utf-16-le", start[1::2]), ("utf-16-be", start[::2])):
        if high_bytes.count(0) > 0.6 * len(high_bytes):
            return encoding
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return _code_page(data)
    return "utf-8"


def _code_page(data: bytes) -> str:
    """Western Europe's, unless the file says otherwise or has whole words in another script."""
    if declared := _DECLARED.match(data):
        return declared[1].decode()
    words = b" ".join(_FOREIGN_WORD.findall(data)[:500])
    if not words:
        return _WESTERN
    from charset_normalizer import from_bytes

    best = from_bytes(words, cp_isolation=_OTHER_SCRIPTS).best()
    return best.encoding if best else _WESTERN


def decode(data: bytes, encoding: str) -> str:
    """The text with plain line ends, and without a code fence that was copied along with it."""
    try:
        text = data.decode(encoding, errors="replace")
    except LookupError:
        raise BadInput(f'"{encoding}" is not a known encoding. Save the file as UTF-8.') from None
    start = text[:2000]
    if len(_BINARY.findall(start)) > 2 + len(start) // 50:
        raise BadInput("this is not a text file. Export the list as JSON, CSV or plain text.")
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
