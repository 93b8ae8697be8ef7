"""For the search bot: how far to look, and how well a character is doing."""

from engine.cardrpg.table import Field
from engine.outlook import Faces, Outlook


class FieldOutlook(Outlook[Field]):
    playouts = 400
    caution = 1.5

    def far_enough(self, start: Field, now: Field) -> bool:
        """To the end of the next battle, which shows what this one has used up."""
        return now.phase == "resting" and now.battles > start.battles

    def worth(self, table: Field, seat: int, faces: Faces) -> float:
        if not table.is_hunt:
            return seat in table.winners
        total = 0.0
        for player in table.players.values():  # a partner's progress counts as one's own
            sheet = player.character
            levels = sheet.level + sheet.exp / (sheet.exp_to_leave or float("inf"))
            total += sheet.kills - sheet.deaths + levels + (sheet.gold + sum(player.hand)) / 30
        return total
