# Lists a folder of stages in a generated header, each in a namespace of its own, so that no list is kept by hand.
function(mote_list_stages folder)
  file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${folder}/*-inl.hpp)
  foreach(file IN LISTS files)
    string(REGEX REPLACE ".*/(.*)-inl.hpp" "\\1_stage" name ${file})
    string(APPEND includes "namespace ${name} {\n#include \"sim/${file}\"\n}\n")
    list(APPEND stages ${name}::Stage)
  endforeach()
  list(JOIN stages ", " stages)
  get_filename_component(family ${folder} NAME)
  file(CONFIGURE OUTPUT generated/sim/${family}-inl.hpp CONTENT "${includes}using Stages = StageList<${stages}>;\n")
endfunction()

mote_list_stages(tick/birth_stages)
mote_list_stages(tick/motion_stages)
mote_list_stages(draw/look_stages)
target_include_directories(mote_engine PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

mote_add_kernels(
  storage/compact.cpp
  tick/impulse.cpp
  tick/initialise.cpp
  tick/pairs.cpp
  tick/positions.cpp
  tick/retire.cpp
  tick/step.cpp
  draw/inspect.cpp
  draw/quads.cpp
  draw/trails.cpp)

target_sources(mote_engine PRIVATE
  program/links.cpp
  program/patches.cpp
  program/program.cpp
  program/ramps.cpp
  program/reach.cpp
  program/schedule.cpp
  program/surroundings.cpp
  program/tweaks.cpp
  storage/memory_cache.cpp
  storage/order.cpp
  storage/pool.cpp
  tick/emit.cpp
  tick/events.cpp
  tick/lifecycle.cpp
  tick/mutual.cpp
  tick/placement.cpp
  tick/tick.cpp
  draw/builder.cpp
  draw/reading.cpp
  world/budget.cpp
  world/effects.cpp
  world/physics.cpp
  world/scene.cpp
  world/sleep.cpp
  world/trial.cpp
  world/workspace.cpp
  world/world.cpp)
