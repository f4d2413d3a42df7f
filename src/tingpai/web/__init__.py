"""The local web app: the calls of `app` as a JSON API, and the pages in `static/` that draw it."""
