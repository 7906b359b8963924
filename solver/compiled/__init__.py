"""What both searches are built from: columns, rules and a beam, compiled by Numba."""
