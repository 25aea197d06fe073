"""Checks on an answer before and after it is published: audits, and frozen briefs."""
