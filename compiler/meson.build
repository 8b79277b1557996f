cc = meson.get_compiler('c')
compiler_arguments = cc.get_supported_arguments('-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes',
                                                '-ffp-contract=off')
compiler_arguments += ['-D_XOPEN_SOURCE=700', '-DPAWL_VERSION="@0@"'.format(meson.project_version())]
compiler_dependencies = [dependency('yaml-0.1'), cc.find_library('m', required: false)]
compiler_includes = include_directories('.', '../runtime')
compiler_sources = []

foreach stage : ['base', 'yaml', 'spec', 'model', 'interp', 'scenario', 'plan', 'emit', 'verify', 'view', 'scxml', 'cli']
  subdir(stage)
endforeach

compiler_library = static_library('pawlc', compiler_sources, c_args: compiler_arguments,
                                  include_directories: compiler_includes, dependencies: compiler_dependencies)
compiler = declare_dependency(link_with: compiler_library, compile_args: compiler_arguments,
                              include_directories: compiler_includes, dependencies: compiler_dependencies)
if cli_sources.length() > 0
  pawl = executable('pawl', cli_sources, dependencies: compiler, install: true)
endif
