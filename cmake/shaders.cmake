# Turns each NAME.glsl under src into `const char glsl_NAME[]` in karst_game.

# The build runs this same file as a script, once for each shader.
if(CMAKE_SCRIPT_MODE_FILE)
  file(READ ${SHADER} bytes HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
  file(WRITE ${OUTPUT} "const char glsl_${NAME}[] = {${bytes}0};\n")
  return()
endif()

file(GLOB_RECURSE shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*.glsl)
foreach(shader ${shaders})
  get_filename_component(name ${shader} NAME_WE)
  set(output ${PROJECT_BINARY_DIR}/shaders/${name}.c)
  add_custom_command(OUTPUT ${output} DEPENDS ${shader} ${CMAKE_CURRENT_LIST_FILE} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DSHADER=${shader} -DNAME=${name} -DOUTPUT=${output}
      -P ${CMAKE_CURRENT_LIST_FILE})
  target_sources(karst_game PRIVATE ${output})
endforeach()
