"""Seats a chat model from Hugging Face: `make language-model`, or with transformers installed,

crazy-eights loss "examples/language_model/play.py:chat_model(name=HuggingFaceTB/SmolLM2-135M-Instruct)"
"""

import argparse
from functools import cache
from typing import Any

from transformers import pipeline

import crazy_eights as ce

SMALL_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def chat_model(name: str = SMALL_MODEL, disguise: bool = False) -> ce.TextAgent:
    """`name` may also be a folder."""
    generate = loaded(name)

    def replies(prompts: list[str]) -> list[str]:
        chats = [[{"role": "user", "content": prompt}] for prompt in prompts]
        outputs = generate(chats, max_new_tokens=16, do_sample=False, return_full_text=False, batch_size=4)
        return [output[0]["generated_text"] for output in outputs]

    return ce.TextAgent(replies, disguise=disguise, name=name + " in disguise" * disguise)


@cache
def loaded(name: str) -> Any:
    """An evaluation makes a named agent afresh for each batch of games."""
    generate = pipeline("text-generation", name, dtype="float32")
    generate.tokenizer.padding_side = "left"
    return generate


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Score a chat model by its loss a decision, beside two bots.")
    parser.add_argument("--model", default=SMALL_MODEL)
    parser.add_argument("--decisions", type=int, default=40)
    given = parser.parse_args()
    for agent in (chat_model(given.model), chat_model(given.model, disguise=True), "random", "counter"):
        print(ce.decision_loss(agent, "online", given.decisions), end="\n\n")
