"""WAR: one player against the computer, under five house rules."""
