"""Proves that a source can do whatever its target does: matches the two runs, then discharges what that claims."""
