test('generated/files', python, args: files('test_files.py'), kwargs: drives_pawl, suite: 'generated')

foreach form : ['speed', 'size']
  machines = pawl_generator.process(files('bell.yaml', 'latch.yaml', '../frozen/turret.yaml'),
                                    extra_args: ['--optimize', form, '--allow', 'endless-transition'])
  host = executable('test_api_' + form, 'test_api.c', machines, dependencies: [pawl_dep, cmocka],
                    c_args: '-include' + meson.current_source_dir() / 'count_faults.h')
  test('generated/api-' + form, host, suite: 'generated', timeout: 120)
endforeach
