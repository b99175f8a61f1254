"""Design a deck in code, let bots try it, and print it. It writes drains.yaml and drains/ in the current folder."""

from itertools import product

from cardgen import build_deck, check_deck, draw, save_deck, simulate_deck
from engine import Card, Deck

PIPES = {  # light, then dark
    "straight": (["W-E"], ["NW-SW", "NE", "SE"]),
    "elbows": (["W-NW", "SE-SW"], ["NE", "E"]),
    "tee": (["W-E-NE"], ["NW", "SW-SE"]),
    "crossings": (["W-NE", "SE-SW"], ["E-NW"]),
    "bend": (["W-SW", "NW-NE", "SE"], ["E"]),
    "return": (["NW-NE", "W-E"], ["SW-SE"]),
}
FLOORS = {"light": "light", "dark": "dark", "west": ["light", "dark"], "east": ["dark", "light"]}

cards = []
for (shape, (light, dark)), (side, floors) in product(PIPES.items(), FLOORS.items()):
    card = Card.parse(f"{shape}-{side}", light=light, dark=dark, floors=floors)
    cards += [card, card.twin()]  # the twin has its colours swapped, so neither colour is favoured
deck = Deck(cards, name="Drains")

for finding in check_deck(deck)["findings"]:
    print(f"{finding['severity']}: {finding['code']}")

simulate_deck(deck, variant="pipes", games=200, show=print)

save_deck(deck, "drains.yaml")
draw(cards[0]).save("drains/first-card.svg")
built = build_deck(deck, "drains", paper="letter", only=["sheets"])
print(*built["notes"], sep="\n")
