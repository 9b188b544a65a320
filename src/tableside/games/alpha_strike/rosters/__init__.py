"""Alpha Strike forces outside a battle."""
