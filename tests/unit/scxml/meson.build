if expat.found()
  unit_tests += ['scxml/import']
endif
