"""CardHack, from design notes by Cramulus (2010): what its two versions share."""
