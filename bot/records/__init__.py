"""Match records: building them, reading them and checking them."""
