prediction = executable('prediction', 'main.c', 'client.c', 'server.c', 'link.c', pawl_generator.process('spell.yaml'),
                        dependencies: pawl_dep)
