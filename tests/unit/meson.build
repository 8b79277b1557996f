cmocka = dependency('cmocka')

# Each stage's folder adds its test programs, as 'stage/name' for stage/name.c.
unit_tests = []
foreach stage : ['base', 'yaml', 'spec', 'model', 'interp', 'scenario', 'plan', 'verify', 'view', 'scxml', 'runtime']
  subdir(stage)
endforeach

foreach name : unit_tests
  test(name, executable(name.underscorify(), name + '.c', dependencies: [compiler, pawl_dep, cmocka]),
       suite: 'unit')
endforeach
