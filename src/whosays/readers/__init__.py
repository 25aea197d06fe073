"""Files that people bring, as documents."""
