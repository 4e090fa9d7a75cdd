"""The checks that need the network: reading repos, and `order` and `referee`."""
