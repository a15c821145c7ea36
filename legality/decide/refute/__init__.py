"""Finds, replays and shrinks counterexamples."""
