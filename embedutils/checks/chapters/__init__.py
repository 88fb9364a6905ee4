"""Each chapter's exercises: their cases and their known mistakes."""
