from types import SimpleNamespace

from crazy_eights.agents.protocol import Agent, PlaysBatches, Seeded, has, name_of, reseed, trained_on, wrapped_agents


class Proxy:
    def __init__(self, agent):
        self.agent = agent

    def __getattr__(self, name):
        return getattr(self.agent, name)


def test_abilities_are_found_through_getattr():
    seeds = []
    agent = Proxy(SimpleNamespace(act=print, seed=seeds.append, name="mine"))
    reseed(agent, 3)
    assert (seeds, name_of(agent), has(agent, Agent), has(agent, PlaysBatches)) == ([3], "mine", True, False)


def test_a_member_that_means_something_else_is_no_ability():
    agent = SimpleNamespace(act=print, seed=7, name=None, trained_on=["my laptop"], agent="007")
    assert not has(agent, Seeded)
    assert (name_of(agent), trained_on(agent), wrapped_agents(agent)) == ("SimpleNamespace", [], [agent])


def test_wrapped_agents_end_where_they_come_round_again():
    inner = SimpleNamespace(act=print)
    inner.agent = outer = Proxy(inner)
    assert [id(each) for each in wrapped_agents(outer)] == [id(outer), id(inner)]
