"""Number formats, and the meaning of each primitive operation on them."""
