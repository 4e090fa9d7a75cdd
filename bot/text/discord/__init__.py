"""What people read on Discord, and what the operator reads about it."""
