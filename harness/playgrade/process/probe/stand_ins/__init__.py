"""Stand-ins for what a program would find on its author's machine, or must not use on this one."""
