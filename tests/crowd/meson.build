test('crowd-lockstep', python, args: files('test_crowd.py'), kwargs: drives_pawl, suite: 'crowd')
