"""A package, so that its platform stops when its tests are over."""
