# What `cmake --install` puts under a prefix, and the Debian package made of it. Only the ICD file names the prefix.

include(CMakePackageConfigHelpers)

install(TARGETS weft weft-compiler LIBRARY DESTINATION lib)
install(TARGETS weft_command RUNTIME DESTINATION bin)
install(TARGETS weft_opencl EXPORT Weft LIBRARY DESTINATION lib/weft)
install(FILES ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/weft/libweft-compiler.so DESTINATION lib/weft)
install(FILES LICENSE DESTINATION share/doc/weft RENAME copyright)
install(DIRECTORY docs/ DESTINATION share/doc/weft)

# The prefix may be chosen as late as the install itself. Loaders read /etc, which is not under /usr.
install(CODE [[
  cmake_path(ABSOLUTE_PATH CMAKE_INSTALL_PREFIX NORMALIZE OUTPUT_VARIABLE prefix)
  string(REGEX REPLACE "^/usr/?$" "" root "${prefix}")
  file(WRITE "$ENV{DESTDIR}${root}/etc/OpenCL/vendors/weft.icd" "${prefix}/lib/libweft.so\n")
  list(APPEND CMAKE_INSTALL_MANIFEST_FILES "${root}/etc/OpenCL/vendors/weft.icd")
]])

install(EXPORT Weft NAMESPACE Weft:: FILE WeftConfig.cmake DESTINATION lib/cmake/Weft)
write_basic_package_version_file(WeftConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
configure_file(cmake/weft.pc.in weft.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/WeftConfigVersion.cmake DESTINATION lib/cmake/Weft)
install(FILES ${PROJECT_BINARY_DIR}/weft.pc DESTINATION lib/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The Weft maintainers")
  set(CPACK_SET_DESTDIR ON)
  set(CPACK_INSTALL_PREFIX /usr)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION libs)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "ocl-icd-libopencl1 | libopencl1")
  set(CPACK_DEBIAN_PACKAGE_PROVIDES opencl-icd)
  set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
  include(CPack)
endif()
