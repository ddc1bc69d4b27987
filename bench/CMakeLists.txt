file(GLOB sources CONFIGURE_DEPENDS library/*.c)
add_executable(time_library ${sources})
target_link_libraries(time_library PRIVATE karst::karst m)
