"""The compiled search. Importing these modules loads Numba, so only a worker may do it."""
