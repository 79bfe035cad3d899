"""The operating systems' means of confinement, one a module. `confine` chooses among them."""
