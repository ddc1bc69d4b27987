add_executable(dig_a_well dig_a_well.c)
target_link_libraries(dig_a_well PRIVATE karst::karst)
add_test(NAME dig_a_well COMMAND dig_a_well)
set_tests_properties(dig_a_well PROPERTIES LABELS library
  PASS_REGULAR_EXPRESSION "Dug [1-9][0-9]* blocks. The land around is [1-9][0-9]* quads.")

add_executable(add_a_command add_a_command.c)
target_link_libraries(add_a_command PRIVATE karst::karst)
add_test(NAME add_a_command COMMAND add_a_command)
set_tests_properties(add_a_command PROPERTIES LABELS library
  PASS_REGULAR_EXPRESSION "did you mean tall.*built a tower of 16.*could end in towering")
