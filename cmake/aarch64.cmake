# A toolchain for 64-bit ARM Linux, whose programs run under qemu-user. KARST_SYSROOT is a folder
# that tools/sysroot.sh has filled. Set CMAKE_C_COMPILER to clang to use that.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER_TARGET aarch64-linux-gnu)
if(NOT CMAKE_C_COMPILER)
  set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
endif()

set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES KARST_SYSROOT)
set(CMAKE_SYSROOT ${KARST_SYSROOT})
set(ENV{PKG_CONFIG_SYSROOT_DIR} ${KARST_SYSROOT})
set(ENV{PKG_CONFIG_LIBDIR} ${KARST_SYSROOT}/usr/lib/aarch64-linux-gnu/pkgconfig)
# The Raspberry Pi 4's processor.
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -cpu cortex-a72 -L ${KARST_SYSROOT})
