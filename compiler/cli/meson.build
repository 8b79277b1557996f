cli_sources = files(
  'console.c', 'invocation.c', 'load.c', 'main.c', 'output.c', 'process.c', 'render.c', 'subcommands.c', 'table.c',
  (is_build_tool ? build_machine : host_machine).system() == 'windows' ? 'system_windows.c' : 'system_posix.c',
)

cli_sources += custom_target(input: runtime_headers + runtime_sources, output: 'runtime_files.c',
                             command: [embed, 'runtime_files', '@OUTPUT@', '@INPUT@'])

# The commands.
cli_sources += files('check.c', 'compile.c', 'depfile.c', 'generate.c', 'native_build.c')
cli_sources += files('junit.c', 'prompt.c', 'run.c', 'test.c')
cli_sources += files('graph.c', 'graphviz.c', 'play.c')
cli_sources += files('import.c')
cli_sources += files('new.c', 'schema.c')
foreach name, file : {'schema_forms': 'schema_forms.json', 'starter_spec': 'starter.yaml'}
  cli_sources += custom_target(input: file, output: name + '.c', command: [embed, name, '@OUTPUT@', '@INPUT@'])
endforeach
cli_sources += files('verify.c')
cli_sources += files('decode.c')
cli_sources += files('help.c')

if installs
  subdir('reference')
endif
