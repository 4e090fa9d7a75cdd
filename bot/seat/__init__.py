"""A player's own client for Daisy on Bluesky, which holds their chain and checks the house."""
