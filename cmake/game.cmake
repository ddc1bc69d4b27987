pkg_check_modules(KARST_GAME_NEEDS REQUIRED IMPORTED_TARGET
  sdl2 epoxy cglm freetype2 fontconfig raqm fribidi libpng libzip inih libcjson libxxhash)
pkg_search_module(KARST_LUA REQUIRED IMPORTED_TARGET lua5.4 lua-5.4 lua>=5.4)

karst_room_sources(game_sources pack platform gpu render sound ui app)
list(FILTER game_sources EXCLUDE REGEX "/app/main\\.c$")
set(kernel_sources ${game_sources})
list(FILTER kernel_sources INCLUDE REGEX "_kernel\\.c$")
list(FILTER game_sources EXCLUDE REGEX "_kernel\\.c$")
set_property(SOURCE ${kernel_sources} PROPERTY INCLUDE_DIRECTORIES ${KARST_GAME_NEEDS_INCLUDE_DIRS})
set(objects "")
karst_kernels(karst_game ${kernel_sources})

# Everything but main(), so that tests can link it.
add_library(karst_game STATIC ${game_sources} ${objects})
target_include_directories(karst_game PUBLIC src)
target_link_libraries(karst_game PUBLIC libkarst PkgConfig::KARST_GAME_NEEDS PkgConfig::KARST_LUA m
  ${CMAKE_DL_LIBS})
# SDL.h would bring in every x86 intrinsic, which takes longer to compile than the file itself.
target_compile_definitions(karst_game PUBLIC SDL_DISABLE_IMMINTRIN_H)
include(cmake/shaders.cmake)
include(cmake/vulkan.cmake)

add_executable(karst src/app/main.c)
target_link_libraries(karst PRIVATE karst_game)

# The game looks for its packs and its icon beside the program, and then where they are installed.
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_DATADIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_BINDIR}
  OUTPUT_VARIABLE relative_datadir)
set_property(SOURCE src/platform/folders.c
  PROPERTY COMPILE_DEFINITIONS KARST_INSTALLED_DATA="${relative_datadir}/karst")
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/packaging/karst.png ${PROJECT_BINARY_DIR}/karst.png SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/packs ${PROJECT_BINARY_DIR}/packs SYMBOLIC)
