"""Pictures drawn with Pillow, each with alt text that tells the same story."""
