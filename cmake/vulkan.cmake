# What the Vulkan back end needs to build. The loader is looked for only when the game runs.
find_path(KARST_VOLK_INCLUDE volk.h REQUIRED)
find_path(KARST_GLSLANG_INCLUDE glslang/Include/glslang_c_interface.h REQUIRED)
find_library(KARST_LIBRARY_glslang glslang REQUIRED)

# glslang's own CMake and pkg-config files are incomplete on Debian, and each release merges some
# of its archives. So take those that there are, each before the ones that it uses.
foreach(part glslang SPIRV MachineIndependent GenericCodeGen OGLCompiler OSDependent
    glslang-default-resource-limits SPIRV-Tools-opt SPIRV-Tools)
  find_library(KARST_LIBRARY_${part} ${part})
  if(KARST_LIBRARY_${part})
    target_link_libraries(karst_game PRIVATE ${KARST_LIBRARY_${part}})
  endif()
endforeach()
target_link_libraries(karst_game PRIVATE stdc++)
target_include_directories(karst_game SYSTEM PUBLIC ${KARST_VOLK_INCLUDE} ${KARST_GLSLANG_INCLUDE})
