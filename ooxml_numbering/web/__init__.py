"""The local page. The browser holds the documents and sends them with each request, so the server keeps none."""
