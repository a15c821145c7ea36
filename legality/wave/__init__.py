"""Runs a function on a wave of lanes in lockstep. On constants that is concrete execution; on variables, symbolic."""
