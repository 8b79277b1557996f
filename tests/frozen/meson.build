test('frozen', python, args: files('test_frozen.py'), kwargs: drives_pawl, suite: 'frozen')
