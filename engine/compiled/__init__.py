"""What compiled kernels are made with: packs of runs, arithmetic, random streams, the cache."""
