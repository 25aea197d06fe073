"""Adding, removing, searching and analyzing a collection's documents."""
