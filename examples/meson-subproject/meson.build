project('door', 'c', meson_version: '>=1.0.1')

pawl = subproject('pawl')
machines = pawl.get_variable('pawl_generator').process('door.yaml')

executable('door', 'main.c', machines, dependencies: pawl.get_variable('pawl_dep'))
