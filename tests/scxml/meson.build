if expat.found()
  test('import', python, args: files('test_import.py'), kwargs: drives_pawl, suite: 'scxml')
endif
