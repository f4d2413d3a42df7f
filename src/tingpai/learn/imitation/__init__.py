"""From recorded games to a ResNet that plays like them. docs/learning.md gives the method."""
