from engine.words import find_card


def test_a_curled_apostrophe_is_a_plain_one():
    assert find_card("bishop\u2019s", ["Bishop's Crook", "Bishop"]) == "Bishop's Crook"
