"""The subject's definitions, apart from the engine's, so that each is the other's witness."""
