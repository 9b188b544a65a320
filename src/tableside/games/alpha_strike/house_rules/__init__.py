"""Alpha Strike's house rules and optional rules, a module or a package each."""
