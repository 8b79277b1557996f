unit_tests += ['plan/test_plan']
