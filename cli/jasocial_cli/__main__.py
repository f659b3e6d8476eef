"""`python -m jasocial_cli` is `jasocial`."""

from jasocial_cli.app import main

if __name__ == "__main__":
    main()
