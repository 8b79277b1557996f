test('library', python, args: files('test_specs.py'), kwargs: drives_pawl, suite: 'specs')

if has_examples
  test('demo', python, args: files('test_demo.py'), env: {'DEMO': demo.full_path()}, depends: demo, suite: 'specs',
       timeout: 120)
endif
