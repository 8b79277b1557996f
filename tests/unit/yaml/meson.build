unit_tests += ['yaml/document']
