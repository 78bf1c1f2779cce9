"""Work on a Dask cluster, which only carries it to each machine's own execution service."""
