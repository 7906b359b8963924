"""A position as a picture and as text. This file imports nothing, so text never loads Pillow."""
