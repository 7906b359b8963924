"""Getting an answer through to a player, whatever Discord does."""
