"""The probe that watches a program from inside its process, and the processes that fork the runs.

Everything here uses the standard library alone and runs under Python 2.7 too. The grader never imports it.
"""
