import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_every_test_that_the_fairness_page_names_exists():
    page = (ROOT / "docs" / "fairness.md").read_text(encoding="utf-8")
    named = set(re.findall(r"`(test_\w+)`", page))
    source = "".join(each.read_text(encoding="utf-8") for each in ROOT.glob("tests/**/*.py"))
    assert named
    assert named <= set(re.findall(r"def (test_\w+)", source))
