runtime_headers = files()
runtime_sources = files()

pawl_dep = declare_dependency(include_directories: '.')
