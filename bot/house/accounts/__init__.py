"""What the house keeps about a person."""
