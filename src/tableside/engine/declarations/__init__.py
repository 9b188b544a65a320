"""What a game or a house rule declares: overrides, options, state, charts and conditions."""
