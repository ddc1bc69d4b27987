# Builds NAME.c, and tests that what it prints matches a pattern.
function(karst_example name pattern)
  add_executable(${name} ${name}.c)
  target_link_libraries(${name} PRIVATE karst::karst)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES LABELS library PASS_REGULAR_EXPRESSION ${pattern}
    FAIL_REGULAR_EXPRESSION Sanitizer)
endfunction()

karst_example(mesh_an_array "[1-9][0-9]* vertices, [1-9][0-9]* triangles")
karst_example(dig_a_well "Dug [1-9][0-9]* blocks. The land around is [1-9][0-9]* quads.")
karst_example(add_a_command "did you mean tall.*built a tower of 16.*could end in towering")
karst_example(keep_a_chest "chest 0 200 0 holds 3 apples")
karst_example(export_a_landscape "wrote landscape.glb")

# tests/program/examples_test.py runs this one in a window.
if(KARST_GAME)
  pkg_check_modules(EXAMPLE_NEEDS REQUIRED IMPORTED_TARGET sdl2 epoxy)
  add_executable(draw_a_world draw_a_world.c)
  target_link_libraries(draw_a_world PRIVATE karst::karst PkgConfig::EXAMPLE_NEEDS m)
endif()
