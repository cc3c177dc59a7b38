"""Checking every given, key and step of a problem from its text alone."""
