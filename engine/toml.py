"""Reading the TOML that players write, scenarios and card sets, with errors in plain words."""

import re
import tomllib
from collections.abc import Mapping
from typing import Any, TypeVar

import msgspec
from msgspec import Struct, inspect

from engine.options import SetupError
from engine.words import fold, listed, quoted, suggestion

S = TypeVar("S", bound=Struct)

MAX_KEY_PARTS = 4
"""As in `table.turn`, which has two. `tomllib` takes time and memory by the square of this."""
MAX_BARE_WORD = 1000
"""Characters in a number or a key. Python refuses to print a far longer number."""

# Each of these may be left open, so that no start is searched from twice.
_STRING_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]+|\\.|"(?!""))*"{0,5}'
    r"|'''(?:[^']+|'(?!''))*'{0,5}"
    r'|"(?:[^"\\\n]+|\\.)*"?'
    r"|'[^'\n]*'?"
    r"|#[^\n]*",
    re.DOTALL,
)
# Each is matched against the library's complaint, a newline, and the line from the fault on.
_CAUSES = {
    r".*\n[\u2018-\u201e«»]": 'It has curly quotes. Type straight ones, "like these".',
    r".*\n[^\S \t]": "It has a special space, such as a no-break one. Type an ordinary space.",
    r"Invalid value\n(?i:true|false)\b": "Write true and false in small letters.",
    r"Invalid value\n[^\W\d]": 'Put text in quotes, "like this". A switch is true or false.',
    r"Invalid value": "A value is missing.",
    r"Expected '='": 'Write each field as name = value, or name = "text".',
    r"Unclosed array": "A list needs commas between its values, and ] at its end.",
    r"Illegal character '\\n'|Unterminated|Expected \"'|Found invalid character '\\n'": (
        "A closing quote is missing, or is a curly one."
    ),
    r"Unescaped|Invalid hex": "In quotes, write a backslash twice.",
    r"Cannot (overwrite|declare)": "That field or heading is given twice.",
}


def read_toml(text: str, what: str) -> dict[str, Any]:
    """Parse a whole file, which errors call `what`."""
    lines = re.split(r"\r\n?|\n", text.removeprefix("\ufeff"))
    text = "\n".join(lines)
    _check_limits(text, what)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise SetupError(f"{what} is not valid TOML{_describe(str(error), lines)}") from error
    except RecursionError as error:
        raise SetupError(f"{what} is nested too deeply.") from error


def _check_limits(text: str, what: str) -> None:
    bare = _STRING_OR_COMMENT.sub("s", text)
    if any(len(word) > MAX_BARE_WORD for word in re.findall(r"[\w-]+", bare)):
        raise SetupError(f"{what} has a number or a name of over {MAX_BARE_WORD:,} characters.")
    if re.search(rf"(\.[ \t]*[\w-]+[ \t]*){{{MAX_KEY_PARTS}}}", bare):
        raise SetupError(
            f"{what} is nested too deeply: outside quotes, dots may join at most "
            f"{MAX_KEY_PARTS} names."
        )


def _describe(message: str, lines: list[str]) -> str:
    """Where the fault is, and its likely cause. Before Python 3.14, only the text says where."""
    complaint, _, place = message.rpartition(" (at ")
    if at := re.match(r"line (\d+), column (\d+)", place):
        number, rest = int(at[1]), lines[int(at[1]) - 1][int(at[2]) - 1 :]
    else:
        number, rest = "\n".join(lines).rstrip().count("\n") + 1, ""
    causes = (cause for sign, cause in _CAUSES.items() if re.match(sign, f"{complaint}\n{rest}"))
    cause = next(causes, f"{complaint[:200]}.")
    return f" at line {number}. {cause} The line is: {lines[number - 1].strip()[:100]}"


def shaped(section: Mapping[str, object], shape: type[S], where: str) -> S:
    """A section of a file as typed data. Letter case in its keys does not matter."""
    given = {fold(key).replace("_", "-"): value for key, value in section.items()}
    if len(given) < len(section):
        raise SetupError(f"{where} gives one field twice, spelled in two ways.")
    fields = {field.encode_name: field for field in msgspec.structs.fields(shape)}
    values = {}
    for name, value in given.items():
        if name not in fields:
            hint = suggestion(name, fields) or f" The fields are {listed(fields)}."
            raise SetupError(f"{where} has an unknown field, {quoted(name)}.{hint}")
        try:
            values[fields[name].name] = msgspec.convert(value, fields[name].type)
        except msgspec.ValidationError as error:
            wanted = _in_words(inspect.type_info(fields[name].type), name)
            raise SetupError(f"{where}, field {name}: it must be {wanted}.") from error
    for name, field in fields.items():
        if field.required and name not in given:
            raise SetupError(f"{where}, field {name}: it is missing.")
    return shape(**values)


def _in_words(kind: inspect.Type, name: str) -> str:
    match kind:
        case inspect.IntType(ge=int(least), le=int(most)):
            return f"a whole number from {least} to {most}, without quotes"
        case inspect.IntType(ge=int(least)):
            return f"a whole number, {least} or more, without quotes"
        case inspect.IntType():
            return "a whole number, without quotes"
        case inspect.BoolType():
            return "true or false, without quotes"
        case inspect.StrType():
            return "text, in quotes"
        case inspect.ListType(item_type=inspect.DictType()):
            return f"sections that each start with [[{name}]], in double brackets"
        case inspect.VarTupleType(item_type=item):
            return f"a list in [square brackets], and each value in it {_in_words(item, name)}"
        case inspect.UnionType(types=kinds):
            written = (each for each in kinds if not isinstance(each, inspect.NoneType))
            return ", or ".join(_in_words(each, name) for each in written)
        case _:
            return f"a section that starts with [{name}], in single brackets"
