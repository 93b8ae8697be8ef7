"""One match as signed entries: its header, the referee that checks them, and a seat's replica."""
