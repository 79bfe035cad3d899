"""The `dialogue` kind of check."""
