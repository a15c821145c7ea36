"""The ladder that decides a pair of functions: identity, algebra, search and the solver."""
