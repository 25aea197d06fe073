"""Saved briefs, audits and reports of an answer."""
