"""What a PDF says."""

from io import BytesIO

from pypdf import PdfReader


def pages(data):
    return PdfReader(BytesIO(data)).pages


def squeezed(text):
    """Without its spaces, since a line may break anywhere."""
    return "".join(text.replace("\u200b", "").split())


def says(data, words):
    return squeezed(words) in squeezed("".join(page.extract_text() for page in pages(data)))
