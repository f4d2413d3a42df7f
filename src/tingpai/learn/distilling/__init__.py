"""A ResNet that learns from the value network, on the positions that it reaches itself."""
