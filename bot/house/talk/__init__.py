"""Reading a post in the light of the moment: act, ask, or stay quiet."""
