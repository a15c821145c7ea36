"""The largest input that the reader takes. Past these, it refuses at once."""

MAX_CHARACTERS = 64 << 20
MAX_NESTING = 64
"""Of brackets, and of named types and metadata that refer to one another."""
MAX_LITERAL_LENGTH = 1100
"""The exact decimal form of the least double fits."""

# Past these, only the function is unsupported.
MAX_INTEGER_BITS = 1024
MAX_SCALARS = 1024
"""In one vector or aggregate value. A type that only describes memory may have any number."""
