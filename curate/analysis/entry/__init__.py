"""What is known of one entry by itself."""
