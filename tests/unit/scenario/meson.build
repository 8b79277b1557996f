unit_tests += ['scenario/test_parse', 'scenario/test_runner']
