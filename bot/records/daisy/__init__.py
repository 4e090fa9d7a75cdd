"""The `cafe.thunderbird.daisy.match` record."""
