import re

from dealerless.web.assets import stylesheet


def test_no_nested_style_starts_with_a_tag_name_which_safari_16_would_drop():
    sheet, within = re.sub(r"(?s)/\*.*?\*/", "", stylesheet()), []
    for prelude, mark in re.findall(r"([^{};]*)([{};])", sheet):
        if mark == "{":
            is_nested = any(not each.startswith("@") for each in within)
            within.append(prelude.strip())
            assert not (is_nested and within[-1][0].isalpha()), f'Start "{within[-1]}" with "& ".'
        elif mark == "}":
            within.pop()
