"""What only some runs need."""
