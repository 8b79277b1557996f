unit_tests += ['spec/reading']
