test('docs', python, args: files('test_docs.py'), kwargs: drives_pawl, suite: 'docs')
