"""What hurts or slights the reader, in any register."""
