from crazy_eights.agents.search.agent import GuidedSearchAgent as GuidedSearch  # noqa: F401
