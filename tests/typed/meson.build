foreach name : ['forms', 'mistakes', 'reuse', 'limits']
  test('typed/' + name, python, args: files('test_@0@.py'.format(name)), kwargs: drives_pawl, suite: 'typed')
endforeach
