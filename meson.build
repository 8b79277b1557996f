project('pawl', 'c', version: '0.1.0', license: 'MIT', meson_version: '>=1.0.1',
        default_options: ['c_std=c11', 'warning_level=3', 'buildtype=debugoptimized'])

subdir('runtime')
subdir('compiler')
subdir('tests')
