"""Pure rules: no clock, no I/O and no randomness."""
