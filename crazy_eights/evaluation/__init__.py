"""Matches, tournaments, statistics and reports."""
