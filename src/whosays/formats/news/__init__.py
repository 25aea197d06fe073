"""The exports of news databases."""
