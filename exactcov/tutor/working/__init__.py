"""Checking a student's own working, line by line."""
