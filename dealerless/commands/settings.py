"""`--set KEY=VALUE`."""

from collections.abc import Sequence

from dealerless.failures import BadUsage


def parse_settings(settings: Sequence[str]) -> dict[str, str]:
    values = {}
    for setting in settings:
        key, equals, value = setting.partition("=")
        if not equals:
            raise BadUsage(f'--set takes KEY=VALUE, such as frags=3, not "{setting}".')
        values[key] = value
    return values
