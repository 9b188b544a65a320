"""House rules, a module each. No base rule knows of them."""
