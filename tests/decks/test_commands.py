"""A deck's way from a file to a table and back, through the real commands."""

from tests.dealerless.programs import FIXTURES, Player

SHEET = "Nombre;N;Texto\nLámpara;3;=1+1 \x1b[31m\nAceite;1;\n"
COLUMNS = ("--column", "name=nombre", "--column", "Copies=N", "--column", "text=Texto")
EVENING = {
    "read lám": "     =1+1 \\x1b[31m",
    "play aceite": "plays Aceite",
    "repeal aceite": "repeals Aceite",
    'create @Faro | Thing | Shine, "brightly".': "adds the card @Faro",
    "dance": '"dance" is not a move',
    "win me": "What next?",
    "start": "(you); 4 in hand",
    "read @": 'Shine, "brightly".',
    "win": "What next?",
    "game free cards=no such file": "Cannot open no such file",
    f"game free hand=1 cards={FIXTURES / 'decks' / 'wiki.txt'}\nstart": "Lighthouse; pile 4",
    "deck": "A Storm lasts a round.",
    "win none": "What next?",
    "game free deck=jokers\nstart": "Playing cards with jokers; pile 54",
}
"""What is typed, and what shows that it was taken."""


def test_a_deck_is_read_played_grown_and_exported(tmp_path):
    ann, sheet, grown = Player(tmp_path / "Ann"), tmp_path / "deck.csv", tmp_path / "grown.csv"
    sheet.write_text(SHEET, encoding="utf-8")
    unclear = ann.run("deck", "show", sheet, code=1)
    assert '"Nombre", "N" and "Texto". Say which with --column name=HEADER.' in unclear.err

    with ann.start("play", "free", "--cards", sheet, *COLUMNS, "--plain") as played:
        played.read_until("Your turn.")
        (log,) = (ann.home / "matches").iterdir()
        for typed, told in EVENING.items():
            played.type(typed)
            played.read_until(told)
        played.finish("quit\n", code=1)
    assert "4 cards with 2 names, from a spreadsheet.\nCards: 3 × Lámpara and Aceite." in played.err
    assert "\x1b" not in played.out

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
