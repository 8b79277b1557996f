unit_tests += ['runtime/test_clock']
unit_tests += ['runtime/test_math']
