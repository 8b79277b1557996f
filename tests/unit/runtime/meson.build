unit_tests += ['runtime/test_clock']
