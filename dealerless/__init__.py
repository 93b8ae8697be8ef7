"""Card games between friends over the network, with no server and no need for trust."""
