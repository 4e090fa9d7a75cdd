"""The web server, and writing to the repos of the players who sign in there."""
