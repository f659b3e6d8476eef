"""Who does each act, toward whom and in what mood. Rules read this, and never work it out."""
