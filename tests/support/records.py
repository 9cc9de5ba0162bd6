import random

from games.rules import DECK, Record, RuleSet, Take, apply, legal_actions, new_game, shuffler


def random_record(seed, seats=2, rules="standard", most_actions=3000, hoarding=False):
    """Play at random. Hoarders take all they can and seldom close, until the cards run out."""
    rng = random.Random(seed)
    shuffle = shuffler(rng)
    shuffles, actions = [tuple(shuffle(DECK))], []
    state = new_game(seats, rules, shuffles[0])
    while not state.is_over and len(actions) < most_actions:
        choices = legal_actions(state)
        if hoarding and rng.random() < 0.95:
            takes = [action for action in choices if isinstance(action, Take)]
            choices = takes or choices[-1:]
        actions.append(rng.choice(choices))
        step = apply(state, actions[-1], shuffle)
        state = step.state
        shuffles += step.shuffles
    names = ("Ada", "Ben", "Cleo", "Dan")[:seats]
    return Record(RuleSet(rules), names, tuple(shuffles), tuple(actions)), state
