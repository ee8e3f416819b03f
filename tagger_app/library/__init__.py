"""What a user does with a folder of photos, without Qt: open, edit, review, save."""
