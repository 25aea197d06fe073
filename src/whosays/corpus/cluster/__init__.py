"""Work on documents in several processes or on several machines, through Dask."""
