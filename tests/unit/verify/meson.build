unit_tests += ['verify/test_sets', 'verify/test_soundness']
