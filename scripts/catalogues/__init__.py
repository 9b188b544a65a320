"""The two halves of check_catalogues.py. Neither imports Tableside."""
