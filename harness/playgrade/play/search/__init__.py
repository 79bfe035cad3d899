"""Plays a program many times to find a route, cover its code or shorten a failure."""
