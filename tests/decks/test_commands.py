"""A deck's way from a file to a table and back, through the real commands."""

from tests.dealerless.programs import FIXTURES, Player

SHEET = "Nombre;N;Texto\nLámpara;3;=1+1 \x1b[31m\nAceite;1;\n"
COLUMNS = ("--column", "name=nombre", "--column", "Copies=N", "--column", "text=Texto")
EVENING = """\
read lám
play aceite
repeal aceite
create @Faro | Thing | Shine, "brightly".
dance
draw
win me
game free deck=jokers
game free cards=no such file
game free cards={other}
leave
"""


def test_a_deck_is_read_played_grown_and_exported(tmp_path):
    ann, sheet, grown = Player(tmp_path / "Ann"), tmp_path / "deck.csv", tmp_path / "grown.csv"
    sheet.write_text(SHEET, encoding="utf-8")
    unclear = ann.run("deck", "show", sheet, code=1)
    assert '"Nombre", "N" and "Texto". Say which with --column name=HEADER.' in unclear.err

    typed = EVENING.format(other=FIXTURES / "decks" / "wiki.txt")
    played = ann.run("play", "free", "--cards", sheet, *COLUMNS, "--plain", typed=typed)
    assert "4 cards with 2 names, from a spreadsheet.\nCards: 3 × Lámpara and Aceite." in played.err
    assert "\n     =1+1 \\x1b[31m\n" in played.out and "\x1b" not in played.out
    assert '"dance" is not a move' in played.out
    assert "Cannot open no such file" in played.out
    next_decks = [line for line in played.out.splitlines() if line.startswith("Next")]
    assert "a deck (4 cards)" in next_decks[-3]
    assert "deck=jokers" in next_decks[-2] and "cards)" not in next_decks[-2]
    assert "Lighthouse (5 cards)" in next_decks[-1]

    (log,) = (ann.home / "matches").iterdir()
    before = log.read_bytes()
    assert "is not a deck" in ann.run("deck", "export", log, log, code=1).err
    assert log.read_bytes() == before
    ann.run("deck", "export", log.stem[:6], grown)
    (read,) = ann.json("deck", "show", grown)
    assert (read["format"], read["total"], read["skipped"]) == ("csv", 4, 0)
    assert [(card["copies"], card["name"], card["text"]) for card in read["cards"]] == [
        (3, "Lámpara", "=1+1 \x1b[31m"),
        (1, "@Faro", 'Shine, "brightly".'),
    ]
