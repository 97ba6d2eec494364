"""What a call would do, and who chose its targets."""
