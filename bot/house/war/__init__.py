"""WAR at the house: games, and proposals to change the rules."""
