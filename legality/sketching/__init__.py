"""Rewrites sketched in Python. A sketch becomes LLVM IR text, so it means what that IR means and nothing else."""
