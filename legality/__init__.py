"""Proves or refutes compiler rewrites of atomic read-modify-writes."""
