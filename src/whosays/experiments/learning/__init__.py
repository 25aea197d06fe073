"""Feature generators, instance generators and experiments."""
