unit_tests += ['model/test_build', 'model/test_values']
