"""A room: people who stay together across matches, as two state machines that do no I/O.

`host.HostRoom` and `guest.GuestRoom` take `inputs` and give back `outputs`, in the manner of h11.
"""
