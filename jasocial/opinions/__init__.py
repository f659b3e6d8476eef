"""Second opinions on mails, from people and language models. They never change a grade."""
