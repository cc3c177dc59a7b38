"""From a typed answer to a verdict."""
