runtime_headers = files()
runtime_sources = files()
