"""Advice that was written for the terminal, pointing at the page's own controls instead."""

_IN_THE_PAGE = {
    'with --map-port, or run "dealerless doctor" to see what else would work': (
        'with "Ask my router" ticked, or both join one VPN, such as Tailscale'
    ),
    "with --map-port": 'with "Ask my router" ticked',
    "host without --listen": 'host with "Listen on" left empty',
    "Leave out --listen": 'Leave "Listen on" empty',
    "--listen": '"Listen on"',
    "Try --port 0": 'Try 0 as the "Port"',
    "uses of --advertise": "addresses to advertise",
    'Use "dealerless resume"': "Resume it from the lobby",
    '"dealerless watch" takes': "The lobby's Watch button takes",
    "but --abandon closes it": 'but "More…" in the lobby closes it',
}


def for_the_page(text: str) -> str:
    for typed, clicked in _IN_THE_PAGE.items():
        text = text.replace(typed, clicked)
    return text
