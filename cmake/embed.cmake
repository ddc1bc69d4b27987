# The build runs this same file as a script, once for each file that it embeds.
if(CMAKE_SCRIPT_MODE_FILE)
  file(READ ${INPUT} bytes HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
  file(WRITE ${OUTPUT} "#include <stddef.h>\nconst char ${NAME}[] = {${bytes}0};\n"
    "const size_t ${NAME}_size = sizeof ${NAME} - 1;\n")
  return()
endif()

# Adds `const char NAME[]`, which is the file and then a zero, and `const size_t NAME_size`. Each is
# an object file of its own, so a static program that does not use it leaves it out.
function(karst_embed target name file)
  set(output ${PROJECT_BINARY_DIR}/embedded/${name}.c)
  add_custom_command(OUTPUT ${output} DEPENDS ${file} ${CMAKE_CURRENT_FUNCTION_LIST_FILE} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DINPUT=${file} -DNAME=${name} -DOUTPUT=${output}
      -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE})
  target_sources(${target} PRIVATE ${output})
endfunction()
