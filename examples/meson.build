sdl2 = dependency('sdl2', required: get_option('arena'), include_type: 'system')

subdir('demo')
subdir('arena')
subdir('prediction')
