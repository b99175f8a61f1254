"""The yardstick for drawing: so many simple cards, of two floors, three pipes and a cap, as one PDF by protograf."""

import sys

cards = int(sys.argv.pop())  # protograf reads the command line too

from protograf import Card, Create, Deck, Save, circle, line, rectangle  # noqa: E402

Create(filename="protograf.pdf", paper="A4", margin=0.6)
Deck(cards=cards, width=8.89, height=4.445, grid_marks=True)
Card("*", rectangle(x=0, y=0, width=4.445, height=4.445, fill="tan"))
Card("*", rectangle(x=4.445, y=0, width=4.445, height=4.445, fill="teal"))
Card("*", line(x=0, y=2.2, x1=8.89, y1=2.2, stroke="white", stroke_width=18))
Card("*", line(x=2.2, y=0, x1=2.2, y1=4.445, stroke="black", stroke_width=18))
Card("*", line(x=6.7, y=0, x1=6.7, y1=1.2, stroke="black", stroke_width=18))
Card("*", circle(cx=6.7, cy=1.2, radius=0.5, fill="black"))
Save()
