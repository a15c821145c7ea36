"""Hash-consed bit-vector terms: build, evaluate on NumPy batches, lower to SMT-LIB."""
