"""What a Japanese reader would call wrong wording, one kind of finding a file."""
