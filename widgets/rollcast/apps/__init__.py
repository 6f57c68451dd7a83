"""Whole screens and reports: the dashboard, the vote, the prep bench, lessons, replay, the recap and the site."""
