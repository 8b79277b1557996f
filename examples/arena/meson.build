arena_specs = files('waves.yaml')
foreach name : ['gun', 'bow', 'arcade_weapon', 'ability', 'platformer_jump', 'arcade_enemy', 'phased_boss']
  arena_specs += files('../../specs' / name + '.yaml')
endforeach

# Everything but the window, so that it can be tested without SDL.
arena_needs = [pawl_dep, meson.get_compiler('c').find_library('m', required: false)]
arena_library = static_library(
  'arena_world',
  pawl_generator.process(arena_specs),
  'actor.c', 'boss.c', 'bot.c', 'effects.c', 'enemies.c', 'game.c', 'hash.c', 'history.c', 'map.c', 'player.c',
  'weapons.c', 'wfc.c', 'world.c',
  dependencies: arena_needs,
)
arena_world = declare_dependency(
  link_with: arena_library,
  include_directories: ['.', arena_library.private_dir_include()],
  dependencies: arena_needs,
)

if sdl2.found()
  arena = executable(
    'arena',
    'main.c', 'window/canvas.c', 'window/font.c', 'window/hud.c', 'window/scene.c', 'window/window.c',
    dependencies: [arena_world, sdl2],
  )
endif
