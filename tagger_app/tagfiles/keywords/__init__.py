"""Photo keywords: inside the pictures, and in XMP sidecars."""
