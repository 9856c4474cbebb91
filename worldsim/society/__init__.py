"""What passes between people: news, reputation and trust."""
