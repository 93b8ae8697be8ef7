import re
from pathlib import Path

import pytest

from dealerless.cli import COMMANDS, load_command

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_within_the_project_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\(([^):#]*)#?([\w-]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), (file, anchor)


def test_the_manual_names_every_command_and_flag():
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    commands = [*map(load_command, COMMANDS)]
    commands += [
        each for name in ("heroes", "deck") for each in load_command(name).commands.values()
    ]
    for command in commands:
        assert re.search(rf"`(heroes |deck )?{command.name}\b", manual), command.name
        for option in command.params:
            if option.param_type_name == "option":
                assert any(flag in manual for flag in option.opts + option.secondary_opts)
