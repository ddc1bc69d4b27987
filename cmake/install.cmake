# What `cmake --install` puts where. No file holds the prefix, so the tree can be moved.
include(CMakePackageConfigHelpers)

set(packaging ${PROJECT_SOURCE_DIR}/packaging)
set(made ${PROJECT_BINARY_DIR}/packaging)
add_custom_target(installable ALL)
add_dependencies(installable karst_shared karst_static)

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/karst)
set_target_properties(karst_shared PROPERTIES EXPORT_NAME karst)
set_target_properties(karst_static PROPERTIES EXPORT_NAME static)
foreach(kind shared static)
  set_target_properties(karst_${kind} PROPERTIES EXCLUDE_FROM_ALL OFF)
  install(TARGETS karst_${kind} EXPORT karst-${kind}
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT karst-${kind} NAMESPACE karst:: DESTINATION ${config_folder})
endforeach()
install(DIRECTORY include/karst TYPE INCLUDE)

configure_file(${packaging}/karst-config.cmake.in ${made}/karst-config.cmake @ONLY)
write_basic_package_version_file(${made}/karst-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${made}/karst-config.cmake ${made}/karst-config-version.cmake
  DESTINATION ${config_folder})

# Requires.private would make users of the shared library install those packages' headers.
list(TRANSFORM CMAKE_C_IMPLICIT_LINK_DIRECTORIES PREPEND -L OUTPUT_VARIABLE usual_folders)
set(private_libraries ${KARST_LIBRARY_NEEDS_STATIC_LDFLAGS})
list(REMOVE_ITEM private_libraries ${usual_folders})
list(JOIN private_libraries " " private_libraries)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR
  BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig OUTPUT_VARIABLE relative_includedir)
configure_file(${packaging}/karst.pc.in ${made}/karst.pc @ONLY)
install(FILES ${made}/karst.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(FILES LICENSE RENAME copyright TYPE DOC)
install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

if(NOT KARST_GAME)
  return()
endif()

set(data ${CMAKE_INSTALL_DATADIR})
install(TARGETS karst)
install(DIRECTORY packs DESTINATION ${data}/karst)
install(FILES ${packaging}/karst.png DESTINATION ${data}/karst)
install(FILES ${packaging}/karst.png DESTINATION ${data}/icons/hicolor/128x128/apps)
install(FILES ${packaging}/karst.svg DESTINATION ${data}/icons/hicolor/scalable/apps)
install(FILES ${packaging}/karst.desktop DESTINATION ${data}/applications)
install(FILES ${packaging}/karst.xml DESTINATION ${data}/mime/packages)

# The program describes itself.
add_custom_command(OUTPUT ${made}/karst.6.gz ${made}/karst.bash DEPENDS karst VERBATIM
  COMMAND karst print manual > ${made}/karst.6
  COMMAND gzip -9nf ${made}/karst.6
  COMMAND karst print completion > ${made}/karst.bash)
add_custom_target(descriptions DEPENDS ${made}/karst.6.gz ${made}/karst.bash)
add_dependencies(installable descriptions)
install(FILES ${made}/karst.6.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man6)
install(FILES ${made}/karst.bash RENAME karst DESTINATION ${data}/bash-completion/completions)

include(cmake/package.cmake)
