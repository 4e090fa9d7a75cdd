"""Writing to the repos of the players who have signed in."""
