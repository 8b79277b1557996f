project('pawl', 'c', version: '0.1.0', license: 'MIT', meson_version: '>=1.0.1',
        default_options: ['c_std=c11', 'warning_level=3', 'buildtype=debugoptimized'])

# Inside another project pawl is a build tool: it runs on the build machine, and nothing of it is installed.
is_build_tool = meson.is_subproject()
installs = not is_build_tool

subdir('runtime')
meson.override_dependency('pawl', pawl_dep)

if get_option('runtime_only')
  pawl = disabler()
elif get_option('prebuilt') != ''
  pawl = find_program(get_option('prebuilt'), native: true)
else
  subdir('compiler')
endif

if not is_disabler(pawl)
  meson.override_find_program('pawl', pawl)
endif

# pawl_generator.process('rifle.yaml') gives rifle.pawl.c and rifle.pawl.h; link them with pawl_dep.
pawl_generator = generator(
  pawl,
  output: ['@BASENAME@.pawl.c', '@BASENAME@.pawl.h'],
  depfile: '@BASENAME@.pawl.d',
  arguments: ['compile', '@INPUT@', '-o', '@BUILD_DIR@', '--depfile', '@DEPFILE@', '@EXTRA_ARGS@'],
)

if get_option('examples').allowed()
  subdir('examples')
endif
if get_option('tests').allowed()
  subdir('tests')
endif
