"""Deep search: fair plans and winning lines. The bot uses `solver.client` and nothing else."""
