"""Being in a room: the disk, network, heroes and screen that its state machine asks for."""
