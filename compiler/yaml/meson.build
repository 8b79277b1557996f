compiler_sources += files('scalar.c')
