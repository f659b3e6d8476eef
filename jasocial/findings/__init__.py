"""What is wrong with a mail."""
