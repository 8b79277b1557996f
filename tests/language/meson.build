test('language', python, args: files('test_language.py'), kwargs: drives_pawl, suite: 'language')
