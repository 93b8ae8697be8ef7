"""What holds a match up, in words."""

from engine.game import Names
from engine.words import listed
from p2p.advice import Advice
from p2p.net.vigil import Status


def explain(status: Status, names: Names, seat: int | None) -> Advice:
    sentences = []
    if status.no_host:
        sentences.append("There is no connection to the host. Trying again…")
    elif away := [names[each] for each in status.away if each != seat]:
        verb = "is" if len(away) == 1 else "are"
        sentences.append(f"{listed(away)} {verb} not connected. Waiting for them to come back…")
    elif status.catching_up:
        sentences.append("Catching up with the other players…")
    if status.overdue:
        whose = "Your" if status.overdue == seat else f"{names[status.overdue]}'s"
        sentences.append(f"{whose} time for this move has run out.")
    if status.unwanted:
        unwanted = listed(names[each] for each in status.unwanted)
        sentences.append(f"Your vote is in. If all agree, play goes on without {unwanted}.")
    if voted := [names[each] for each in status.voted if each in names and each != seat]:
        sentences.append(f"{listed(voted)} would play on without them.")
    return Advice(*sentences, status.trouble)
