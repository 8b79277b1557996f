compiler_sources += files(
  'coverage.c', 'expect.c', 'interpreted.c', 'line.c', 'params.c', 'parse.c', 'parse_expect.c', 'parse_values.c',
  'print.c', 'runner.c', 'trace.c',
)
