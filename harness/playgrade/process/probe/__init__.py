"""The fork server, and the probe that watches a program from inside its process.

Everything here uses the standard library alone and runs under Python 2.7 too. The grader never imports it.
"""
