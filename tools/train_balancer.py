"""Learn what each trait of a card does to each figure, and write the balancer's prior.

    python -m tools.train_balancer

It plays random variations of the standard deck, some with cards of the starter deck, and fits the balancer's own model
to them. Run it after a change to the traits, the targets or the standard deck, or a large one to a bot.
"""

import argparse
import random
from pathlib import Path

from cardgen.cli.progress import open_pool
from cardgen.deck import load_deck
from cardgen.files import overwrite
from engine.balance.brief import Brief, Busiest
from engine.balance.drafts import Draft, filled_with, first_draft, slots_of
from engine.balance.model import PRIOR_FILE, Model
from engine.balance.planning import Planner
from engine.balance.redrawing import Redrawer, drawn
from engine.balance.trials import Evaluator, Trial
from engine.simulate.targets import topics_of

ROOT = Path(__file__).parent.parent
# For each deck, by bot and players. Four players need two deals of 24 games, or the noise can't be told.
GAMES = {("greedy", 2): 144, ("greedy", 4): 144, ("expert", 2): 40, ("expert", 4): 48}
MOST_FROM_THE_STARTER = 4  # slots


def variations(standard: Draft, count: int, rng: random.Random) -> list[Draft]:
    """Decks around the standard one."""
    planner = Planner(standard, Brief(), Redrawer(Busiest(), rng), rng)
    starter, drafts = slots_of(load_deck(ROOT / "cardgen/deck/starter.yaml").deck), []
    for _ in range(count):
        draft = standard
        for slot in rng.sample(starter, max(rng.randint(-MOST_FROM_THE_STARTER, MOST_FROM_THE_STARTER), 0)):
            draft = draft.with_slot(
                rng.randrange(len(draft.slots)), filled_with(drawn(slot[0].pipes, slot[0].floors), 2)
            )
        drafts.append(planner.probe(draft, boldness=2))
    return drafts


def main() -> None:
    """Play, fit and write."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--deck", type=Path, default=ROOT / "deck.yaml", help="of 48 cards, in twins")
    parser.add_argument("--variations", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=PRIOR_FILE)
    args = parser.parse_args()
    rng = random.Random(args.seed)
    standard = first_draft(load_deck(args.deck).deck, Brief(), Redrawer(Busiest(), rng))
    drafts = [standard, *variations(standard, args.variations, rng)]
    with open_pool() as pool:
        evaluator = Evaluator([*topics_of("greedy"), *topics_of("expert")], pool)
        games = {seating: GAMES[seating[0], seating[1][1]] for seating in evaluator.seatings(standard.deck)}
        pool.watcher.expect(round(len(drafts) * sum(n * evaluator.cost(each) for each, n in games.items())), "Playing")
        readings = evaluator.play([Trial(draft.deck, -1 - rng.getrandbits(62), games) for draft in drafts])
    rates = [figure for figure in readings[0].figures if not figure.card]
    model = Model(rates, list(readings[0].cards), len(standard.deck), priors={})
    for draft, reading in zip(drafts, readings, strict=True):
        model.observe(draft, reading)
    model.fit(standard, locality=0.1)
    overwrite(args.out, model.as_priors().encode())


if __name__ == "__main__":
    main()
