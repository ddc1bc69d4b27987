# The target `starter` rewrites the library's ready data from packs/base.
add_executable(write_starter tools/write_starter.c)
target_link_libraries(write_starter PRIVATE karst_game PkgConfig::KARST_LIBRARY_NEEDS)
if(NOT KARST_TESTS)
  set_target_properties(write_starter PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
add_custom_target(starter VERBATIM WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMAND write_starter packs/base src/starter/base.zst)
