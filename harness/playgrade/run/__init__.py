"""One run of a program as a dialogue: its turns, draws and ending."""
