"""What users bring, checked: options, recipe files, word lists and files of boards."""
