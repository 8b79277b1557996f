compiler_sources += files('c_names.c', 'operators.c', 'types.c')
