cmake_minimum_required(VERSION 3.22)
project(karst VERSION 0.1.0 LANGUAGES C
  DESCRIPTION "Voxel terrain, light, meshing, streaming and saving")

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

if(NOT PROJECT_IS_TOP_LEVEL)
  # A host's flags apply here too, and must neither slow the library down nor change its worlds.
  add_compile_options("$<$<CONFIG:>:-O3;-DNDEBUG>" -fno-fast-math -fvisibility=default)
  set(CMAKE_UNITY_BUILD OFF)
endif()
# Terrain must give the same bits on every CPU, so nothing may be fused.
add_compile_options(-ffp-contract=off -fno-math-errno)
add_compile_definitions(_DEFAULT_SOURCE _DARWIN_C_SOURCE)

# Sets `variable` to the C files of the named folders of src.
function(karst_room_sources variable)
  list(TRANSFORM ARGN REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/src/\\1/*.c")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# Inside a host's project there is only the library.
if(NOT PROJECT_IS_TOP_LEVEL)
  include(cmake/library.cmake)
  return()
endif()

option(KARST_GAME "Build the game as well as the library" ON)
option(KARST_TESTS "Build the tests" OFF)
option(KARST_WERROR "Treat warnings as errors" OFF)
set(KARST_SANITIZE "" CACHE STRING "Sanitizers to build with, as -fsanitize takes them")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_options(
  -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes
  -Wformat=2 -Wundef -Wvla -Wwrite-strings $<$<BOOL:${KARST_WERROR}>:-Werror>)
if(KARST_SANITIZE)
  add_compile_options(-fsanitize=${KARST_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${KARST_SANITIZE})
endif()

include(GNUInstallDirs)
include(cmake/library.cmake)
if(KARST_GAME)
  include(cmake/game.cmake)
  include(cmake/starter.cmake)
endif()
include(cmake/install.cmake)
if(KARST_TESTS)
  enable_testing()
  add_subdirectory(bench)
  add_subdirectory(examples)
  add_subdirectory(tests)
endif()
