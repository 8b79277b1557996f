# The three machines become C here, at build time. gun.yaml is ranged_weapon.yaml with a magazine.
demo_machines = pawl_generator.process('../../specs/gun.yaml', '../../specs/jump.yaml', '../../specs/boss.yaml')

demo = executable('demo', 'main.c', 'timeline.c', 'weapon.c', 'jump.c', 'boss.c', demo_machines, dependencies: pawl_dep)
