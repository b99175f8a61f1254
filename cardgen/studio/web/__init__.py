"""Serving the page safely, whatever it is about."""
