"""The `jasocial` command: one file per subcommand."""
