"""The prompt, read once: who writes to whom, its facts, and what it quotes."""
