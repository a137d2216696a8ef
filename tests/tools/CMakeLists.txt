# Lets <name>_tests use support/program.hpp.
function(mote_tests_run_program name)
  target_compile_definitions(${name}_tests PRIVATE MOTE_PROGRAM="$<TARGET_FILE:mote>")
  add_dependencies(${name}_tests mote)
endfunction()

mote_add_tests(tools)
mote_tests_run_program(tools)
