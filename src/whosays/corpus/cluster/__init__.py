"""Analysis in several processes or on several machines, through Dask."""
