"""The one XML writer: text, lists, bookmarks, fields, comments, parts and saving."""
