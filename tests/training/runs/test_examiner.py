import crazy_eights as ce
from crazy_eights.training.recipes.sources import load_recipe
from crazy_eights.training.runs.examiner import Examiner

GAMES = 400


def examiner(**settings):
    evaluation = {"games": GAMES, "final_games": GAMES, "final_opponents": "greedy"}
    return Examiner(load_recipe(settings, {"evaluation": evaluation}), {"greedy": ce.load_agent("greedy")})


class Dealt:
    """Plays its lowest legal action, and notes the hands that it is dealt."""

    def __init__(self):
        self.hands = set()

    def seed(self, seed):
        """So that a match plays this object, and not a copy."""

    def act_batch(self, observations, masks):
        parts = ce.unpack(observations)
        self.hands |= {hand.tobytes() for hand in parts["hand"][parts["discards"].sum(1) == 1]}
        return masks.argmax(1)


def hands_dealt(play):
    play(agent := Dealt())
    assert len(agent.hands) > GAMES / 8
    return agent.hands


def test_no_seed_of_a_users_evaluation_meets_the_deals_that_picked_the_model():
    seed = examiner().check_up(Dealt())["seed"]
    curve = hands_dealt(examiner().check_up)
    assert curve == hands_dealt(lambda agent: ce.evaluate(agent, "greedy", "online", GAMES, seed, held_out=True))
    assert not curve & hands_dealt(lambda agent: ce.evaluate(agent, "greedy", "online", GAMES, seed))
