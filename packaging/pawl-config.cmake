# pawl_generate(<target> <spec>... [OPTIONS <option of pawl compile>...])
#
# Compiles the specs at build time, and adds their C, its include path and the runtime to the target. Call it in the
# folder that defines the target. Set PAWL_EXECUTABLE to choose the program.

cmake_policy(VERSION 3.20) # the first whose Makefiles read a DEPFILE
enable_language(C) # or a C++ project would silently leave the generated files out

# In a cross build, the pawl installed beside this file may be the target's, so PATH comes first.
get_filename_component(_pawl_programs "${CMAKE_CURRENT_LIST_DIR}/../../../bin" ABSOLUTE)
if(CMAKE_CROSSCOMPILING)
  find_program(PAWL_EXECUTABLE pawl PATHS "${_pawl_programs}" NO_CMAKE_PATH NO_CMAKE_FIND_ROOT_PATH)
else()
  find_program(PAWL_EXECUTABLE pawl HINTS "${_pawl_programs}")
endif()
unset(_pawl_programs)

if(NOT PAWL_EXECUTABLE)
  set(pawl_FOUND FALSE)
  set(pawl_NOT_FOUND_MESSAGE "The pawl program was not found. Name it with -DPAWL_EXECUTABLE=/path/to/pawl.")
  return()
endif()

function(pawl_generate target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" OPTIONS)
  if(NOT arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "pawl_generate(${target}) names no spec.")
  endif()
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}.pawl")

  foreach(spec IN LISTS arg_UNPARSED_ARGUMENTS)
    get_filename_component(spec "${spec}" ABSOLUTE)
    get_filename_component(stem "${spec}" NAME_WLE)
    set(output "${folder}/${stem}.pawl")
    add_custom_command(
      OUTPUT "${output}.c" "${output}.h"
      COMMAND "${PAWL_EXECUTABLE}" compile "${spec}" -o "${folder}" --depfile "${output}.d" ${arg_OPTIONS}
      DEPENDS "${spec}" "${PAWL_EXECUTABLE}"
      DEPFILE "${output}.d"
      COMMENT "Generating ${stem}.pawl.c"
      VERBATIM)
    target_sources(${target} PRIVATE "${output}.c" "${output}.h")
  endforeach()

  get_filename_component(runtime "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../runtime" ABSOLUTE)
  file(GLOB runtime_sources "${runtime}/*.c")
  get_target_property(type ${target} TYPE)
  if(type STREQUAL "OBJECT_LIBRARY") # all its objects are linked, so two such libraries would define the runtime twice
    target_sources(${target} INTERFACE "$<BUILD_INTERFACE:${runtime_sources}>")
  else()
    target_sources(${target} PRIVATE ${runtime_sources})
  endif()
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${folder}>" "$<BUILD_INTERFACE:${runtime}>")
endfunction()
