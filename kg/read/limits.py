"""Sizes above any real input. What passes one is refused before it costs time or memory."""

ABSTRACT_CHARACTERS = 50_000
AUTHORS_CHARACTERS = 100_000  # the largest collaborations have about 5,000 names
NESTING = 64
# Of one line, and of a whole file in the formats that cannot be read a line at a time.
HELD_CHARACTERS = 500_000_000
WORKBOOK_BYTES = 1_000_000_000
# Text packs about 4 to 1. Small files are let through whatever their ratio.
PACKING_RATIO = 200
ANY_RATIO_BYTES = 20_000_000
