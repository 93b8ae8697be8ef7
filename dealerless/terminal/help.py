"""The page that `help` shows."""

from dealerless.screens.base import RoomView

_MATCH = """
# In a match
Type a choice's number, or the move itself, then Enter.
  rules, table         the rules in full, and the cards in sight
  auto                 see and switch the answers that are given for you
  resign, quit         give up the match, or save it to resume later
"""
_ALONE = """\
  hint                 what the hard bot would do
"""
_PRACTICE = """\
  start                try again from the same point
"""
_TOGETHER = """\
  abandon, remove      if someone is away: close the match, or vote to play on

# In the room
  say TEXT             talk to the others, at any time
  room, rules          who is here and the score; the game's rules
  ready, unready       agree to the next match, or take that back
  sit, stand, leave    ask for a seat, give yours up and watch, or go
  link, unlink         a link and QR code for friends with only a browser; or revoke it
"""
_NEXT_MATCH = """
# Choosing the next match
  game                 list the games
  game NAME KEY=VALUE  a game with options, such as: game cardhack1 seats=4
  game free cards=FILE your own deck at the free table
  bot LEVEL            seat a bot: easy, normal or hard
  start                start with those who are seated, once they are ready
  seat NAME N          put someone in seat N; or unseat NAME
"""
_HOST = """
# As the host
  invite               show the invites, to copy
  admit, deny          answer someone who knocks
  mute NAME            silence someone; or unmute NAME
  refuse NAME          turn someone out
  close                close the room for everyone
"""


def help_page(view: RoomView | None, game_help: str = "") -> str:
    """With only the commands that this player can use."""
    if view and view.is_practice:
        return game_help + _MATCH.replace("save it to resume later", "go") + _ALONE + _PRACTICE
    if view and view.is_local:
        return game_help + _MATCH + _ALONE + _NEXT_MATCH
    return game_help + _MATCH + _TOGETHER + (_NEXT_MATCH + _HOST) * bool(view and view.is_host)
