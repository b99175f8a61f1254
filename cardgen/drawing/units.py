"""Other units of length, in millimetres."""

INCH = 25.4
POINT = INCH / 72
