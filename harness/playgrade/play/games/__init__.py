"""What games have in common: a way in, moves, chance and a winner."""
