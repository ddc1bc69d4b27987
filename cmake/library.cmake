include(${CMAKE_CURRENT_LIST_DIR}/embed.cmake)
set(library_needs sqlite3 libzstd libxxhash libcjson zlib libpng)
pkg_check_modules(KARST_LIBRARY_NEEDS REQUIRED IMPORTED_TARGET ${library_needs})

karst_room_sources(library_sources
  base voxel terrain light mesh store world sim formats command starter)
set(kernel_sources ${library_sources})
list(FILTER kernel_sources INCLUDE REGEX "_kernel\\.c$")
list(FILTER library_sources EXCLUDE REGEX "_kernel\\.c$")

# Compiles sources once for all forms of the library. Machine code is needed to rename symbols.
function(karst_objects name)
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${ARGN})
  set_target_properties(${name} PROPERTIES
    POSITION_INDEPENDENT_CODE ON INTERPROCEDURAL_OPTIMIZATION OFF)
  target_compile_options(${name} PRIVATE -fno-semantic-interposition -fno-lto)
  target_include_directories(${name} BEFORE PRIVATE include src)
  set(objects ${objects} $<TARGET_OBJECTS:${name}> PARENT_SCOPE)
endfunction()

# Compiles kernels once for each instruction set; see src/common/kernel.h.
function(karst_kernels prefix)
  set(sets plain)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    list(APPEND sets sse2 avx2 avx512)
  elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
    list(APPEND sets neon)
  endif()
  set(avx2_options -mavx2 -mbmi -mbmi2 -mpopcnt)
  set(avx512_options ${avx2_options} -mavx512f -mavx512bw -mavx512dq -mavx512vl)
  foreach(set ${sets})
    string(TOUPPER ${set} upper)
    karst_objects(${prefix}_${set} ${ARGN})
    target_compile_definitions(${prefix}_${set} PRIVATE KERNEL_SET=${set} KERNEL_${upper})
    target_compile_options(${prefix}_${set} PRIVATE ${${set}_options})
  endforeach()
  set(objects ${objects} PARENT_SCOPE)
endfunction()

set(objects "")
karst_objects(karst_objects ${library_sources})
target_link_libraries(karst_objects PRIVATE PkgConfig::KARST_LIBRARY_NEEDS Threads::Threads)
karst_embed(karst_objects glsl_decoders ${PROJECT_SOURCE_DIR}/src/mesh/decoders.glsl)
karst_embed(karst_objects starter_file ${PROJECT_SOURCE_DIR}/src/starter/base.zst)
karst_kernels(karst ${kernel_sources})

function(karst_library name kind file)
  add_library(${name} ${kind} EXCLUDE_FROM_ALL ${objects})
  set_target_properties(${name} PROPERTIES OUTPUT_NAME ${file} LINKER_LANGUAGE C)
  target_include_directories(${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(${name} PRIVATE PkgConfig::KARST_LIBRARY_NEEDS Threads::Threads m)
endfunction()

# For the game and the tests: inner functions keep their names.
karst_library(libkarst STATIC karst_inner)

karst_library(karst_static STATIC karst)
add_custom_command(TARGET karst_static POST_BUILD VERBATIM
  COMMAND ${CMAKE_COMMAND} -DARCHIVE=$<TARGET_FILE:karst_static> -DNM=${CMAKE_NM}
    -DOBJCOPY=${CMAKE_OBJCOPY} -P ${CMAKE_CURRENT_LIST_DIR}/prefix_symbols.cmake)

# Before 1.0, any minor version may change the interface.
karst_library(karst_shared SHARED karst)
set(exports ${CMAKE_CURRENT_LIST_DIR}/exports.map)
set_target_properties(karst_shared PROPERTIES LINK_DEPENDS ${exports}
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_link_options(karst_shared PRIVATE
  LINKER:--version-script=${exports} LINKER:-Bsymbolic-functions)

if(BUILD_SHARED_LIBS)
  add_library(karst::karst ALIAS karst_shared)
else()
  add_library(karst::karst ALIAS karst_static)
endif()
add_library(karst::static ALIAS karst_static)
