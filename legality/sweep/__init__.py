"""Checks LLVM's lit tests as they are, through their own RUN lines."""
