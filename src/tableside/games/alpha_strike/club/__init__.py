"""What a club's rules without code can see and do."""
