"""The numbers and lists that the rules ask for. Each hook's body is the printed rule."""
