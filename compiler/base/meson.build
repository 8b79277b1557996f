compiler_sources += files('arena.c', 'diagnostics.c', 'files.c', 'map.c', 'source.c', 'spelling.c', 'text.c', 'vector.c')
embed = find_program('embed.py')
