foreach name : ['c_names', 'cases', 'codes', 'messages', 'size']
  test('diagnostics/' + name, python, args: files('test_' + name + '.py'), kwargs: drives_pawl, suite: 'diagnostics')
endforeach
