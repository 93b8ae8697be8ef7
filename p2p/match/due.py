"""The step that must come next in a match, and the error for any other."""

from typing import NamedTuple

from engine.needs import Handle
from p2p.match.entries import (
    ClosingStep,
    CollectedStep,
    Format1Resignation,
    Intent,
    KeysStep,
    LinkStep,
    MoveStep,
    OpeningStep,
    PresentStep,
    RebuildStep,
    Removal,
    ResignationNote,
    SharesStep,
    ShuffleStep,
    Step,
    SwitchStep,
    UnsealStep,
)

STEP_NAMES: dict[type[Step], str] = {
    KeysStep: "keys",
    ShuffleStep: "a shuffle",
    RebuildStep: "a part of the new pile",
    LinkStep: "a dice link",
    SharesStep: "decryption shares",
    MoveStep: "a move",
    OpeningStep: "a reveal",
    ResignationNote: "a resignation",
    Format1Resignation: "a resignation",
    Removal: "a removal",
    ClosingStep: "a result",
    Intent: "an action",
    SwitchStep: "a key switch",
    CollectedStep: "the seats' key switches",
    UnsealStep: "the key to a seal",
    PresentStep: "a sign of life",
}


class Due(NamedTuple):
    """The one step that may come next."""

    seat: int
    step: type[Step]
    pile: str = ""
    handles: tuple[Handle, ...] = ()
    seal: int = 0

    @property
    def what(self) -> str:
        return STEP_NAMES[self.step]


class BadStep(Exception):
    """A step is forbidden. The message completes "The seat ..."."""
