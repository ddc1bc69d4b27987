# tools/fuzz.sh builds the targets with libFuzzer. Any other build replays their seeds as a test.
add_library(fuzz_helpers STATIC fuzz.c importing.c stored_rows.c)
target_link_libraries(fuzz_helpers PUBLIC library_helpers)

add_executable(write_seeds write_seeds.c)
target_link_libraries(write_seeds PRIVATE fuzz_helpers)

add_custom_target(fuzzers)
add_dependencies(fuzzers write_seeds)
file(GLOB targets CONFIGURE_DEPENDS *_fuzzer.c)
foreach(source ${targets})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE fuzz_helpers)
  add_dependencies(fuzzers ${name})
  if(KARST_SANITIZE MATCHES fuzzer)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  else()
    target_sources(${name} PRIVATE replay.c)
  endif()
endforeach()

if(KARST_SANITIZE MATCHES fuzzer)
  # Tracing comparisons leads the fuzzer through parsers, and only slows down all else.
  file(GLOB_RECURSE others ${PROJECT_SOURCE_DIR}/src/*.c *.c)
  list(FILTER others EXCLUDE REGEX "/src/(formats|command|store)/|_(record|bytes|check|name)\\.c$")
  set_source_files_properties(${others} DIRECTORY ${PROJECT_SOURCE_DIR} .
    PROPERTIES COMPILE_OPTIONS -fno-sanitize-coverage=trace-cmp)
  # These are the slowest to compile, and the targets use the best instruction set.
  target_compile_options(karst_plain PRIVATE -fno-sanitize=all)
elseif(NOT CMAKE_CROSSCOMPILING)
  add_test(NAME fuzz_seeds_test
    COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/seeds_test.py)
  set_tests_properties(fuzz_seeds_test PROPERTIES LABELS fuzz TIMEOUT 300)
endif()
