"""A recurrent network for the suite `memory`: `python examples/recurrent_network.py` trains it, and scores it.

It keeps a state for each suit and for each rank. With `remembers=False` it is the same network without them.
"""

import torch
from torch import Tensor, nn

import crazy_eights as ce

WORDS = [ce.token_name(token).split() for token in range(ce.HISTORY_TOKENS)]
MOVES = [ce.action_name(action) for action in range(61)]
# A token such as `+1 plays 8S` is of a kind, and is about an action. All that are about none go with `catch`.
ABOUT = [MOVES.index(words[-1]) if words[-1] in MOVES else ce.CATCH for words in WORDS]
KIND_NAMES = [(*words[:-1], words[-1] * (about >= ce.DRAW)) for words, about in zip(WORDS, ABOUT, strict=True)]
KINDS = list(dict.fromkeys(KIND_NAMES))


class Remembering(nn.Module):
    observation = "memory"

    def __init__(self, remembers: bool = True, width: int = 32, narrow: int = 16, notes: int = 6) -> None:
        super().__init__()
        self.remembers, self.shapes = remembers, [(4, width), (13, narrow)]
        self.state_size = 4 * width + 13 * narrow
        self.register_buffer("about", torch.tensor(ABOUT), persistent=False)
        self.register_buffer("kinds", torch.tensor([*map(KINDS.index, KIND_NAMES)]), persistent=False)
        # An event counts by its kind and by the next one's, which tells on what card or suit somebody drew.
        self.notes = nn.Parameter(0.3 * torch.randn(2, len(KINDS), notes))
        self.table = nn.Sequential(nn.LazyLinear(narrow), nn.ReLU())
        self.suit_input, self.rank_input = (nn.Sequential(nn.LazyLinear(size), nn.ReLU()) for size in (width, narrow))
        self.suit_cell, self.rank_cell = nn.GRUCell(width, width), nn.GRUCell(narrow, narrow)
        self.suit, self.rest = (
            nn.Sequential(nn.LazyLinear(width), nn.ReLU(), nn.Linear(width, size)) for size in (1 + narrow, 4 + 1)
        )
        self.card = nn.Linear(narrow, 1)

    def forward(self, seen: dict[str, Tensor], masks: Tensor, state: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        tokens = seen["events"][:, -32:].long()
        kinds = self.kinds[tokens]
        notes = (self.notes[0, kinds] + self.notes[1, kinds.roll(-1, 1)]).relu() * (tokens > 0)[..., None]
        about = self.about[tokens][..., None].expand_as(notes)
        events = (
            torch.zeros_like(masks, dtype=notes.dtype)[..., None]
            .repeat(1, 1, notes.shape[2])
            .scatter_add(1, about, notes)
        )

        hand, top, wild = (seen[name][:, :52].float() for name in ("hand", "top", "wild"))
        cards = torch.cat([torch.stack([hand * (1 - wild), hand * wild, top], 2), events[:, :52]], 2).unflatten(
            1, (4, 13)
        )
        general = [
            seen["sizes"][:, :3].float().log1p(),
            seen["decision"],
            cards.sum((1, 2)) / 4,
            events[:, ce.DRAW :].flatten(1).log1p(),
        ]
        table = self.table(torch.cat(general, 1))[:, None]
        by_suit = [cards.sum(2), events[:, ce.NAME_SUIT : ce.DRAW], seen["suit"][..., None], table.expand(-1, 4, -1)]
        by_rank = [cards.sum(1), wild[:, :13, None], table.expand(-1, 13, -1)]

        before = (state * self.remembers).split([rows * size for rows, size in self.shapes], 1)
        inputs = self.suit_input(torch.cat(by_suit, 2)), self.rank_input(torch.cat(by_rank, 2))
        suits, ranks = (
            cell(new.flatten(0, 1), old.reshape(-1, shape[1])).reshape(-1, *shape)
            for cell, new, old, shape in zip((self.suit_cell, self.rank_cell), inputs, before, self.shapes, strict=True)
        )

        said = self.suit(torch.cat([suits, suits.mean(1, keepdim=True).expand_as(suits)], 2))
        playing = self.card((said[:, :, None, 1:] + ranks[:, None]).relu()).flatten(1)
        rest = self.rest(torch.cat([suits.mean(1), suits.amax(1), ranks.mean(1), table[:, 0]], 1))
        scores = torch.cat([playing, 0 * rest[:, :1], said[..., 0], rest[:, :4]], 1)  # `online` has no joker
        return scores, rest[:, 4], torch.cat([suits.flatten(1), ranks.flatten(1)], 1)


RECIPE = {
    "network": {"kind": f"{__file__}:Remembering"},
    "ppo": {"tables": 1024, "n_steps": 32, "batch_size": 4096, "learning_rate": 0.01},  # long rollouts hold whole hands
    "steps": 2_000_000,
}

if __name__ == "__main__":
    print(ce.benchmark(ce.train(RECIPE), "memory"))
