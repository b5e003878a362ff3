"""Facts about paragraphs: their wording, their look and what stands between them."""
