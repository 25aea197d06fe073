"""All that the frame model's heads make of a text's states, as one row of log-probabilities."""

import torch
from torch import Tensor
from torch.nn import functional

from whosays.pipeline.candidates import EXPRESSION, MENTION, ON, SENTENCE
from whosays.pipeline.heads import COLUMNS, HOLDS, REPORTS, SAME_AGENT
from whosays.training.frames.network import FrameNetwork

_TEMPERATURE = 2
_CLAIMS = (ON, EXPRESSION, SENTENCE)
# Each head, with the roles of the spans that it is asked about.
_FLAGS = {"direct": (ON,), "insubstantial": (ON,), "attitudes": (ON,), "subjective": (SENTENCE,)}
_CLASSES = {"polarity": (ON, EXPRESSION), "intensity": (ON, EXPRESSION), "agent_type": (MENTION,)}
_CHOICES = {
    HOLDS: ("unnamed_holder", _CLAIMS),
    REPORTS: ("no_reporter", _CLAIMS),
    SAME_AGENT: ("new_agent", (MENTION,)),
}


def beliefs(network: FrameNetwork, words: Tensor, inputs: dict[str, Tensor]) -> Tensor:
    described, related, bounds = (part / _TEMPERATURE for part in network.links(words, **inputs))

    def among(roles: tuple[int, ...]) -> Tensor:
        return torch.isin(inputs["spans"][:, 2], torch.tensor(roles))

    def choice(rivals: str, roles: tuple[int, ...], options: Tensor, owners: Tensor) -> Tensor:
        """A span chooses among its rival outputs and its options, less the spare last row."""
        own = described[:, COLUMNS[rivals]]
        logits = torch.cat([own.flatten(), options[:-1]])
        owners = torch.cat([torch.arange(len(own)).repeat_interleave(own.shape[1]), owners[:-1, 0]])
        totals = torch.zeros(len(own)).index_add(0, owners, logits.exp())
        return (logits - totals.log()[owners])[among(roles)[owners]]

    found = [(network.head(words).reshape(-1, 3) / _TEMPERATURE).log_softmax(1)]
    for head, roles in _FLAGS.items():
        logits = described[among(roles), COLUMNS[head]]
        found.append(functional.logsigmoid(torch.cat([logits, -logits])))
    found += [described[among(r), COLUMNS[head]].log_softmax(1) for head, r in _CLASSES.items()]
    found += [choice(*asked, related[:, at], inputs["pairs"]) for at, asked in _CHOICES.items()]
    found += [choice("no_target", (ON,), edge, inputs["aims"]) for edge in bounds.T]
    return torch.cat([part.flatten() for part in found])
