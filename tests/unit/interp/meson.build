unit_tests += ['interp/test_instance', 'interp/test_meaning']
