pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(test_support PUBLIC KARST_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC libkarst PkgConfig::CMOCKA PkgConfig::KARST_LIBRARY_NEEDS)

set(patience 300)
if(CMAKE_CROSSCOMPILING)
  set(patience 1200)
endif()

# Each FOLDER/*_test.c is a program, labelled FOLDER and linked with the folder's other C files.
function(karst_tests folder)
  file(GLOB tests CONFIGURE_DEPENDS ${folder}/*_test.c)
  file(GLOB helpers CONFIGURE_DEPENDS ${folder}/*.c)
  list(FILTER helpers EXCLUDE REGEX "_test\\.c$")
  if(helpers)
    add_library(${folder}_helpers STATIC ${helpers})
    target_link_libraries(${folder}_helpers PUBLIC test_support ${ARGN})
  endif()
  foreach(source ${tests})
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE $<TARGET_NAME_IF_EXISTS:${folder}_helpers> test_support ${ARGN})
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES LABELS ${folder} TIMEOUT ${patience})
  endforeach()
endfunction()

karst_tests(library)
if(TARGET karst_game)
  karst_tests(game karst_game library_helpers)
endif()

add_subdirectory(fuzz)
add_subdirectory(stress)

# These run the built program as a user would.
file(GLOB scripts CONFIGURE_DEPENDS program/*_test.py)
foreach(script ${scripts})
  get_filename_component(name ${script} NAME_WE)
  add_test(NAME ${name} COMMAND /usr/bin/python3 -B ${script})
  set_tests_properties(${name} PROPERTIES LABELS program TIMEOUT 300
    ENVIRONMENT KARST=${PROJECT_BINARY_DIR}/karst)
endforeach()

# tools/cross_check.sh compares what this prints on each platform.
add_executable(hashes cross/hashes.c)
target_link_libraries(hashes PRIVATE karst::karst PkgConfig::KARST_LIBRARY_NEEDS)

# These link programs of their own, which a sanitized library would not work in.
if(TARGET karst AND NOT KARST_SANITIZE)
  list(JOIN KARST_LIBRARY_NEEDS_LDFLAGS " " needs)
  foreach(name symbols_test installed_test)
    add_test(NAME ${name} COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/package/${name}.py)
    set_tests_properties(${name} PROPERTIES LABELS package TIMEOUT 300
      ENVIRONMENT "KARST_BUILD=${PROJECT_BINARY_DIR};KARST_NEEDS=${needs}")
  endforeach()
endif()
