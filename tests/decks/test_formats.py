from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dealerless.decks.export import write_sheet
from dealerless.decks.formats import read_deck
from dealerless.decks.reading import NotADeck, UnclearColumn
from engine.free.cards import Deck, Face, grouped
from engine.free.decks import BUILT_IN

FILES = Path(__file__).parents[1] / "fixtures" / "decks"
SAMPLES = sorted(path.name for path in FILES.iterdir())


def sample(name):
    return (FILES / name).read_text(encoding="utf-8")


def counts(text, **columns):
    return [(face.copies, face.name) for face in read_deck(text, columns).deck.cards]


def test_wiki_source():
    reading = read_deck(sample("wiki.txt"))
    assert (reading.format, reading.skipped) == ("wiki", 1)
    assert reading.notes == ("Skipped, with no title: line 28.",)
    assert reading.deck == Deck(
        (
            Face("Lamp", "Thing", "Action: Draw a card.\nKeep it lit.", "", "", "006", "Keeper"),
            Face('Gale, "Force 9"', "Action - Storm", "Destroy a Thing & draw.", "Hold on.", "9"),
            Face("Oil", "Thing", "+1 to your lamp.", lines=(("cost", "2"),), copies=2),
            Face("Keeper's Log", "Thing", "If you control a Lamp and two Oil, you win."),
        ),
        "Lighthouse",
        "Keeper",
        "Storms\nA Storm lasts a round.\n• Ships wait.",
    )


def test_a_copied_page():
    assert read_deck(sample("page.txt")).deck == Deck(
        (
            Face("Lamp", "Thing", "Action: Draw a card."),
            Face("Action Stations", "Action - Storm"),
            Face("Oil", "Thing - Fuel", "+1 to your lamp.", copies=2),
            Face("Thing from the Deep", "Thing Monster", "Destroy a ship."),
            Face("Calm", "Action"),
        ),
        "Lighthouse",
        "Keeper",
        "Storms\nA Storm lasts a round.",
    )


def test_lackey_has_no_quoting_and_repeats_rows():
    reading = read_deck(sample("lackey.txt"))
    assert (reading.format, reading.notes) == ("lackey", ())
    assert reading.deck.cards == (
        Face("Oil", "Thing", '"Lamp" burns longer.', corner="2", author="Keeper", copies=2),
        Face("Faro añejo", "Objeto", flavour="¡Luz!"),
        Face("Oil", "Thing", 'A 6" wick.', corner="2"),
        Face("Calm", "Action"),
    )


def test_a_sheet_under_a_title():
    reading = read_deck(sample("sheet.csv"))
    assert reading.deck.cards == (
        Face("Lamp", "Thing", "Draw a card.\nKeep it lit.", lines=(("Cost", "3"),), copies=2),
        Face('Gale, "Force 9"', "Action", "=1+1"),
        Face("Oil", "Thing", "+1 to your lamp.", lines=(("Cost", "1"),), copies=12),
    )
    assert reading.skipped == 2
    assert reading.notes == ("Skipped, with no name: line 8.", "Skipped, as 0 copies: line 9.")


def test_a_list():
    assert counts(sample("list.txt")) == [
        (4, "Oil"),
        (2, "Gale, Force 9"),
        (1, "Lamp"),
        (1, "2 of Clubs"),
        (1, "Fire // Ice"),
        (1, "1984"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "name;QTY\nA;2\nB, b;1",
        "Copies\tTitle\n2\tA\n1\tB, b",
        'sep=,\n card_name , Count \nA,2.0\n"B, b" \n',
        'Title,My deck\nName,Qty\nA,2x\nName,Qty\n"B, b",\nTotal,3',
        '```csv\nName,Qty\nA,2\n"B, b",1\nTOTAL,\n```\n',
        'Name\nA\nA\n"B, b"',
        'Name\tText\nA\t"Hi" she said\nA\t"Hi" she said\nB, b',
        "2\tA\n1 B, b\n0 C",
    ],
)
def test_one_deck_as_people_save_it(text):
    assert counts(text) == [(2, "A"), (1, "B, b")]


@pytest.mark.parametrize("name", SAMPLES)
def test_line_ends_a_byte_order_mark_and_stray_spaces_change_nothing(name):
    clean = read_deck(sample(name)).deck
    for end in ("\r\n", "\r"):
        assert read_deck("\ufeff\n" + sample(name).replace("\n", end) + " \n\n").deck == clean


@pytest.mark.parametrize(
    ("text", "field", "choice", "cards"),
    [
        ("Nombre;Tipo;N\nA;Card;2\nB;Card;1", "name", {"name": "nombre", "copies": "N"}, [2, 1]),
        ("Name,Title\nA,x\nB,y", "name", {"name": "Name"}, [1, 1]),
        ("Title,My deck\nName,Cost\nA,\nB,", "name", {"name": "Name"}, [1, 1]),
        ("Name,Count,Qty\nA,7,2\nB,8,1", "copies", {"copies": "qty"}, [2, 1]),
        ("Name,Amount\nA,7\nB,8", "copies", {"copies": ""}, [1, 1]),
    ],
)
def test_an_unclear_column_is_asked_for(text, field, choice, cards):
    with pytest.raises(UnclearColumn, match="--column") as unclear:
        read_deck(text)
    assert unclear.value.field == field
    assert all(f'"{header}"' in str(unclear.value) for header in unclear.value.headers)
    assert counts(text, **choice) == list(zip(cards, "AB", strict=True))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "empty"),
        ("N\0a\0m\0e\0", "not UTF-8"),
        ('{"cards": []}', "JSON"),
        ("<?xml version='1.0'?><deck/>", "XML"),
        ("# Notes\nOil", "heading"),
        ("4 Oil\nSideboard\n1 Lamp", "heading"),
        ('game = "fps"', "setting"),
        ("Dear Ann\nI hope that you are well.", "sentence"),
        ("Oil x4", "Put that first"),
        ("1. Oil\n2. Lamp", "line number"),
        ("Lamp\nThing\nDraw a card.", "Card List"),
        ("Card List\nLamp\nThing\nLit.\nCurfew\nRule\nNo draws.", "Curfew"),
        ("Name,Qty\nOil,lots", 'Line 2 has "lots"'),
        ("Name,Qty\nOil,1.000", "whole number"),
        ("Name,Text\nOil,Burn, then draw", "Line 2 has more cells"),
        ('Name,Text\nOil,"Burn\nLamp,Shine', "line 2 has a quote"),
        ("Name,Qty\n,3", "no cards. Skipped, with no name"),
        ("{{card|title=A}}\n{{card|title=B\n{{card|title=C}}", "line 2 is not closed"),
        ("601 Oil", "601 cards"),
        ("Name,Text\nOil," + "x" * 1001, "over 1,000 characters"),
        ("{{card|title=A}}" + "{{a|[[b|" * 2000, "too much wiki markup"),
        ("{{card}}" * 2001, "over 2,000"),
    ],
    ids=lambda each: each[:20],
)
def test_anything_else_is_refused_with_its_cause(text, cause):
    with pytest.raises(NotADeck, match=cause):
        read_deck(text)


def test_the_largest_deck_is_read_from_wiki_source():
    text = "'''Action:''' [[Thing|draw]]<br>" + "word " * 190
    cards = (f"{{{{card|title=C{n}|text={text}|creator=[[User:A|A]]}}}}\n" for n in range(600))
    assert read_deck("".join(cards)).deck.total == 600


@pytest.mark.parametrize("name", ["standard", "jokers", "fps"])
def test_a_built_in_deck_reads_back_from_its_export(name):
    assert read_deck(write_sheet(BUILT_IN[name])).deck == BUILT_IN[name]


def test_no_exported_cell_is_a_formula():
    deck = Deck((Face("=A1", "+x", "@SUM(1)", "-1", "'=y", lines=(("=z", "'tis"),)),))
    assert write_sheet(deck).splitlines()[1] == (
        '''"'=A1","1","'+x","'@SUM(1)","'-1","''=y","","","","","","'tis"'''
    )
    assert read_deck(write_sheet(deck)).deck == deck


def test_a_null_in_a_written_card_leaves_the_export_readable():
    assert counts(write_sheet(Deck((Face("a\0b"),)))) == [(1, "a\ufffdb")]


AWKWARD = ["Name", "Qty", "Total", "Image", "Card List", "{{card}}", "é", *"=+-@'\",;\t\n x"]
texts = st.lists(st.sampled_from(AWKWARD), max_size=4).map(lambda parts: "".join(parts).strip())
words = texts.filter(bool)
faces = st.builds(
    Face,
    name=words,
    type=texts,
    text=texts,
    lines=st.tuples(st.tuples(words, words)) | st.just(()),
    copies=st.integers(1, 3),
)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.lists(faces, min_size=1, max_size=4), texts, st.sampled_from(",\t"))
def test_any_deck_reads_back_from_its_export(cards, rules, delimiter):
    deck = Deck(grouped(cards), "Title", rules=rules)
    assert read_deck(write_sheet(deck, delimiter)).deck == deck
