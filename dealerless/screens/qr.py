"""A link as a QR code, for a phone's camera."""

from io import StringIO

from dealerless.screens.base import SeatLink


def describe_link(link: SeatLink) -> list[str]:
    """For a terminal. The address comes before the code, which a screen reader cannot say."""
    url, *others = link.urls
    return [
        "A friend with only a browser opens this address, or scans the QR code below:",
        url,
        *(f"If that does not open: {other}" for other in others[:2]),
        "Your program then holds their cards, and everyone is told so.",
        *qr_lines(url),
    ]


def qr_lines(url: str) -> list[str]:
    """In half blocks, for light text on a dark ground."""
    import segno

    segno.make_qr(url).terminal(text := StringIO(), border=2, compact=True)
    return text.getvalue().splitlines()


def qr_rows(url: str) -> list[str]:
    """Each square as "1" if it is dark and "0" if not, with the margin that a camera needs."""
    import segno

    return ["".join(map(str, row)) for row in segno.make_qr(url).matrix_iter()]
