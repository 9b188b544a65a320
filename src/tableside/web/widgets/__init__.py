"""Forms, hex maps and odds charts that several pages show."""
