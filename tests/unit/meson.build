# Each stage's folder adds its test programs, as 'stage/name' for stage/name.c.
unit_tests = []
foreach stage : ['base', 'yaml', 'spec', 'model', 'interp', 'scenario', 'plan', 'verify', 'view', 'scxml', 'runtime']
  subdir(stage)
endforeach

unit_programs = []
foreach name : unit_tests
  program = executable(name.underscorify(), name + '.c', dependencies: [compiler, pawl_dep, cmocka])
  test(name, program, suite: 'unit', timeout: 120)
  unit_programs += program
endforeach
