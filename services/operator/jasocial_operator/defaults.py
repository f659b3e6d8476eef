"""The limits that hold unless an operator sets others. It imports nothing, for `--help`."""

# Sessions for a key in a season: room for a mistake or two, and too few to find the real
# prompts by probing.
QUOTA = 5
# A slow local model needs hours for a session.
SESSION_SECONDS = 24 * 60 * 60
# Enough to send one output a request as fast as a judge reads them.
REQUESTS_A_MINUTE = 6000
