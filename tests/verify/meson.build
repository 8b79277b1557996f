test('verify', python, args: files('test_verify.py'), kwargs: drives_pawl, suite: 'verify')
