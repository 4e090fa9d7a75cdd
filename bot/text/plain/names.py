"""What stands in for a name that may not be shown."""

NOT_KNOWN_HERE = "a player"
FROM_ELSEWHERE = "someone elsewhere"
