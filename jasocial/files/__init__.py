"""Reading the files that people bring: mails, banks and answers."""
