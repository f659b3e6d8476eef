"""What an operator does to a platform: the logic of `jasocial admin`."""
