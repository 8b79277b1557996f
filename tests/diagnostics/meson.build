foreach name : ['cases', 'codes', 'messages', 'size']
  test('diagnostics/' + name, python, args: files('test_' + name + '.py'), kwargs: drives_pawl, suite: 'diagnostics')
endforeach
