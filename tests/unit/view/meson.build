unit_tests += ['view/test_view']
