test('differential', python, args: files('test_differential.py'), kwargs: drives_pawl, suite: 'differential')
