# A script that renames the inner symbols of ARCHIVE from NAME to karst__NAME, so that none meets
# a host's. Merging the objects would hide them too, but then a host would link all or nothing.
execute_process(COMMAND ${NM} --extern-only --defined-only --portability ${ARCHIVE}
  OUTPUT_VARIABLE listing COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "\n[A-Za-z][A-Za-z0-9_]* " names "${listing}")
list(TRANSFORM names STRIP)
list(FILTER names EXCLUDE REGEX "^karst_")
list(REMOVE_DUPLICATES names)
list(TRANSFORM names REPLACE "(.+)" "\\1 karst__\\1\n")
file(WRITE ${ARCHIVE}.names ${names})
execute_process(COMMAND ${OBJCOPY} --redefine-syms=${ARCHIVE}.names ${ARCHIVE}
  COMMAND_ERROR_IS_FATAL ANY)
