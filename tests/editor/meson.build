# Debian's validator is installed for Debian's Python, which need not be the first on the path.
validating_python = find_program('/usr/bin/python3', 'python3', native: true)
test('editor', validating_python, args: files('test_editor.py'), kwargs: drives_pawl, suite: 'editor')
