"""How a guest reaches a host: addresses, invites, the local network, routers and relays."""
