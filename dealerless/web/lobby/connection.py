"""The lobby's view of the routes: the choices last made for hosting, and `doctor`."""

from typing import Any

from dealerless.doctor import check_machine, check_table
from dealerless.runtime import Runtime
from dealerless.store.folder import Store
from dealerless.store.preferences import load_preferences
from dealerless.web.actions import Details
from p2p.advice import for_page
from p2p.routes.address import DEFAULT_PORT
from p2p.routes.invite import parse_target
from p2p.routes.iroh import UNAVAILABLE, is_installed, parse_relay_urls, who_is_contacted


class DoctorForm(Details):
    target: str = ""
    """A friend's invite or address. With none, this machine is checked."""
    internet: bool = False


def hosting_choices(store: Store) -> dict[str, Any]:
    last, has_iroh = load_preferences(store), is_installed()
    return {
        "port": DEFAULT_PORT,
        "mapPort": bool(last.map_port),
        "hasInternetRoute": has_iroh,
        "internet": has_iroh and bool(last.internet),
        "internetRelays": " ".join(last.internet_relays),
        "aboutInternet": who_is_contacted(last.internet_relays) if has_iroh else UNAVAILABLE,
    }


async def run_doctor(runtime: Runtime, store: Store, form: DoctorForm) -> dict[str, Any]:
    if form.target.strip():
        report = await check_table(runtime, parse_target(form.target))
    else:
        last = await runtime.offload(lambda: load_preferences(store))
        relays = parse_relay_urls(last.internet_relays) if form.internet else None
        report = await check_machine(runtime, None, relays)
    return {
        "routes": [
            {"title": route.title, "found": route.found, "detail": for_page(route.detail)}
            for route in report.routes
        ],
        "steps": list(map(for_page, report.steps)),
        "problem": report.problem and for_page(report.problem),
    }
