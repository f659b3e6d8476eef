"""What a mail is: its relation, its sentences' functions and its honorifics."""
