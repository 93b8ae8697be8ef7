import ast
import re

from dealerless.web.wording import for_the_page
from tests.dealerless.programs import ROOT

SOURCES = [
    "dealerless/tables/routes.py",
    *(f"p2p/net/{name}.py" for name in ("advice", "guest", "sockets")),
]

OUT_OF_REACH = "That invite is only for watching"  # given one, the lobby watches


def test_advice_on_connecting_names_no_flag_or_command():
    trees = (ast.parse((ROOT / name).read_text(encoding="utf-8")) for name in SOURCES)
    nodes = (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Constant))
    typed = re.compile(r'--[a-z]|"dealerless ')
    advice = [node.value for node in nodes if typed.search(str(node.value))]
    reworded = [for_the_page(text) for text in advice if not text.startswith(OUT_OF_REACH)]
    assert len(reworded) > 5
    assert [text for text in reworded if typed.search(text)] == []
