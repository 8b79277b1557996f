test('graph', python, args: files('test_graph.py'), kwargs: drives_pawl, suite: 'graph')
