"""The processes that fork the runs: one fork server, and a warm parent for each file of a hand-in."""
