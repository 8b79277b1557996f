--- # a slip in any kind of name gets a suggestion, and all are found in one run
machine: gun
enums: {mode: [single, burst]}
params: {magazine: u8 = 6}
presets: {big: {magazin: 30}}
#! error[unknown-name] magazin => did you mean `magazine`?
inputs: {trigger: bool}
vars:
  ammo: u8
  firing: mode = brust
  #! error[unknown-name] brust => did you mean `burst`?
  other: mdoe = single
  #! error[unknown-name] mdoe => did you mean `mode`?
timers: [cooling]
events: {reload: {rounds: u8}}
actions: [eject]
queries: {jammed: {returns: bool}}
attributes: {animation: text = idle}
states:
  idle:
    attributes: {animaton: rest}
    #! error[unknown-name] animaton => did you mean `animation`?
    transitions:
      - {on: relaod, if: event.rounds > 0, to: reloading}
      #! error[unknown-name] relaod => did you mean `reload`?
      - {on: reload, if: event.round > 0, to: relaoding}
      #! error[unknown-name] event.round => did you mean `rounds`?
      #! error[unknown-name] relaoding => did you mean `reloading`?
      - {on: triger.rise, if: "ammo < magazin and not jamed()"}
      #! error[unknown-name] triger => did you mean `trigger`?
      #! error[unknown-name] magazin => did you mean `magazine`?
      #! error[unknown-name] jamed => did you mean `jammed`?
      - {on: coling.expired, if: runing(cooling) or firing == singel or firing == mode.brust}
      #! error[unknown-name] coling => did you mean `cooling`?
      #! error[unknown-name] runing => did you mean `running`?
      #! error[unknown-name] singel => did you mean `single`?
      #! error[unknown-name] mode.brust => did you mean `burst`?
  reloading:
    enter: |
      amo = 0
      #! error[unknown-name] amo => did you mean `ammo`?
      ejcet()
      #! error[unknown-name] ejcet => did you mean `eject`?
      ammo = Magazine
      #! error[unknown-name] Magazine => did you mean `magazine`?
--- # a name of another kind is told apart from a slip
machine: gun
inputs: {trigger: bool, heat: u8}
vars: {ready: bool, label: text}
timers: [cooling]
events: {hit: {damage: u8}}
actions: [eject]
queries: {jammed: {returns: bool}}
states:
  idle:
    transitions:
      - {on: trigger}
      #! error[unknown-name] trigger => `on: trigger.rise`
      - {on: cooling}
      #! error[unknown-name] cooling => `on: cooling.expired`
      - {on: trigger.pressed}
      #! error[unknown-name] trigger.pressed => `trigger.rise` and `trigger.fall`
      - {on: heat.rise}
      #! error[wrong-kind] heat => only a bool input has edges
      - {on: ready.fall}
      #! error[wrong-kind] ready => `ready` is a var
      - {on: hit, if: damage > 3 or hit.damage > 3}
      #! error[unknown-name] damage => `event.damage`
      #! error[unknown-name] hit.damage => `event.damage`
      - {if: hit}
      #! error[unknown-name] hit => `on: hit`
      - {if: trigger.rise}
      #! error[unknown-name] trigger.rise => `on: trigger.rise`
      - {if: idle}
      #! error[unknown-name] idle => `in(idle)`
      - {if: jammed}
      #! error[unknown-name] jammed => `jammed()`
      - {if: cooling}
      #! error[wrong-kind] cooling => `running(cooling)`
      - {if: eject()}
      #! error[wrong-kind] eject => an action, not a query
      - {if: ready()}
      #! error[unknown-name] ready => without parentheses
      - {if: running("cooling")}
      #! error[wrong-kind] "cooling" => the bare name of a timer
      - {on: idle}
      #! error[unknown-name] idle => `idle.done`
    enter: jammed(); hit(3); ready = True; label = hello; raise(done)
    #! error[wrong-kind] jammed => a query, not an action
    #! error[unknown-name] hit => `raise(hit)`
    #! error[unknown-name] True => write `true`
    #! error[unknown-name] hello => in quotes
    #! error[wrong-kind] done => only a declared event
    during: {trigger.rise: eject()}
    #! error[wrong-kind] trigger.rise => only a declared event
--- # two states of one name
machine: walker
events: [land, wake]
conditions: {resting: in(idle)}
#! error[ambiguous-name] idle => `ground.idle` or `water.idle`
states:
  ground: {states: {idle: {transitions: [{on: land, to: idle}]}}}
  water: {states: {idle: {transitions: [{on: land, to: ground.idle}]}}}
  asleep:
    transitions:
      - {on: wake, to: idle}
      #! error[ambiguous-name] idle => `ground.idle` or `water.idle`
      - {on: land, to: watr.idle}
      #! error[unknown-name] watr.idle => did you mean
      - {on: land, to: .idle}
      #! error[unknown-name] .idle => no state named
--- # a value that two enums share needs its enum only where nothing else decides
machine: lamp
enums: {colour: [none, red], blink: [none, late]}
vars: {colour: colour = none, blink: blink}
events: [go]
states:
  only:
    during:
      go:
        - {if: none == blink or blink == late, then: colour = none}
        - {if: none == red, then: "blink = select(colour == red, none, late)"}
        - {if: none == none, then: colour = red}
        #! error[ambiguous-name] none => `colour.none` or `blink.none`
--- # a declared name hides an enum's value
machine: lamp
enums: {colour: [red, green]}
params: {first: colour = red}
inputs: {red: bool}
vars: {shown: colour}
states:
  only: {enter: shown = red}
  #! error[type-mismatch] red => write `colour.red`
--- # a used machine sees only its own names and states
machine: player
vars: {mana: u8}
states:
  spell: {use: spell.yaml}
  dead:
--- # file: spell.yaml
machine: spell
states:
  ready:
    transitions: [{if: mana > 0, to: dead}]
    #! error[unknown-name] mana => no value named
    #! error[unknown-name] dead => only the states inside it
--- # conditions that are defined by each other
machine: gun
conditions: {armed: not safe, safe: not armed, itself: itself}
#! error[cyclic-condition] armed => armed -> safe -> armed
#! error[cyclic-condition] itself => itself -> itself
states: {idle: {transitions: [{if: safe and armed, to: other}]}, other: {}}
--- # names that would become one in C
machine: turret
enums: {a: [b_c], a_b: [c], side: [left, LEFT]}
#! error[name-collision] c => TURRET_ENUM_A_B_C
#! error[name-collision] LEFT => TURRET_ENUM_SIDE_LEFT
vars: {class: u8, class_: u8, Class: u8}
#! error[name-collision] class_ => `class` and `class_`
events: {go: {turret_state: u8}, Go: {}}
#! error[name-collision] Go => TURRET_EVENT_GO
actions: {fire: {m: u8, m_: u8}}
#! error[name-collision] m_ => `m` and `m_`
states: {gun: {states: {ready: {states: {a: {}}}}}, gun_ready: {states: {a: {}}}, GUN: {}}
#! error[name-collision] gun_ready => `gun.ready` and `gun_ready`
#! error[name-collision] GUN => TURRET_STATE_GUN
--- # a machine named like the runtime
machine: Pawl
#! error[name-collision] Pawl => rename the machine
states: {idle: {}}
--- # a machine whose `start` is the C compiler's
machine: va
#! error[name-collision] va => `va_start`
states: {idle: {}}
--- # a context named like a generated type
machine: player
context: struct player_state
#! error[name-collision] struct player_state => another tag
states: {idle: {}}
--- # a context that only shares the prefix
machine: player
context: struct player_body
states: {idle: {}}
