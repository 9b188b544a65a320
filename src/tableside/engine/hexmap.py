"""The hex map widget: a board's map, or a small diagram in the log."""

from tableside.engine.values import Value


class HexMap(Value):
    columns: int
    rows: int
