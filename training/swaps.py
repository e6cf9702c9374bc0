"""Puts the nouns of other trades into real reviews, which are all of goods."""

import torch
from torch import Tensor

import written
from examples import NONE, Example, tokenizer

SHARE_SWAPPED = 0.15


class NounSwapper:
    """It swaps a noun whether it is judged or not, or the new ones would always seem to be."""

    def __init__(self, examples: list[Example]) -> None:
        pieces = torch.cat([one.pieces for one in examples])
        judged = torch.cat([1 - one.tags[:, 0, NONE] for one in examples])
        uses = pieces.bincount(minlength=len(tokenizer()))
        tokens = tokenizer().convert_ids_to_tokens(range(len(uses)))
        self.is_suffix = torch.tensor([token.startswith("##") for token in tokens])
        self.is_noun = (pieces.bincount(judged, len(uses)) > 0.12 * uses + 1) & ~self.is_suffix
        cuts = tokenizer()(sorted(set(written.things())), add_special_tokens=False)["input_ids"]
        self.nouns = torch.tensor([cut[0] for cut in cuts if len(cut) == 1])

    def __call__(self, example: Example) -> Example:
        old: Tensor = example.pieces
        whole = self.is_noun[old] & ~self.is_suffix[old.roll(-1)]
        new = self.nouns[torch.randint(len(self.nouns), old.shape)]
        pieces = new.where(whole & (torch.rand(old.shape) < SHARE_SWAPPED), old)
        return Example(pieces, example.tags, example.begins, example.links)
