# cpack runs this to add the files that only a .deb has.
set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
configure_file(${CMAKE_CURRENT_LIST_DIR}/../packaging/lintian-overrides
  ${share}/lintian/overrides/karst COPYONLY NO_SOURCE_PERMISSIONS)

string(TIMESTAMP now "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${share}/doc/karst/changelog "karst (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium

  * Build version ${CPACK_PACKAGE_VERSION}.

 -- ${CPACK_PACKAGE_CONTACT}  ${now}
")
execute_process(COMMAND gzip -9n ${share}/doc/karst/changelog COMMAND_ERROR_IS_FATAL ANY)
