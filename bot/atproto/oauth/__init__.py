"""An AT Protocol OAuth client, for writing to the repo of someone who has signed in."""
