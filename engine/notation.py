"""The error for text that is not a move, which every game's parser uses."""

from collections.abc import Mapping

from engine.moves import RESIGN, MalformedMove
from engine.words import suggestion


def not_a_move(verb: str, forms: Mapping[str, str]) -> MalformedMove:
    """The refusal of text that fits none of a game's moves, given how each verb is written."""
    if verb in forms:
        return MalformedMove(f"That move is written: {forms[verb]}.")
    if verb == RESIGN:
        return MalformedMove(f"To give up the match, say {RESIGN} and nothing else.")
    hint = suggestion(verb, (*forms, RESIGN)) or f" Moves start with {', '.join(forms)}."
    return MalformedMove(f'"{verb}" is not a move.{hint}' if verb else f"No move was given.{hint}")
