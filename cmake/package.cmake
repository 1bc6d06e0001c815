# Installing: the library, the tool, a CMake package, a pkg-config file and a .deb.
# Each finds the others by a relative path, so the prefix can be anywhere and can move.
include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/ns3-fast-calendar)

install(TARGETS fast-calendar EXPORT targets)
install(FILES ${fast_calendar_headers} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/ns3)
install(FILES README.md LICENSE CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY doc DESTINATION ${CMAKE_INSTALL_DOCDIR})

if(TARGET fast-calendar-tool)
  set_target_properties(fast-calendar-tool PROPERTIES INSTALL_RPATH $ORIGIN/../${CMAKE_INSTALL_LIBDIR})
  set_target_properties(fast-calendar-probe PROPERTIES INSTALL_RPATH $ORIGIN/../../${CMAKE_INSTALL_LIBDIR})
  install(TARGETS fast-calendar-tool DESTINATION bin)
  install(TARGETS fast-calendar-probe fast-calendar-loader DESTINATION libexec/fast-calendar)
endif()

install(EXPORT targets NAMESPACE ns3:: DESTINATION ${package_dir})
configure_file(cmake/ns3-fast-calendar-config.cmake.in ns3-fast-calendar-config.cmake @ONLY)
write_basic_package_version_file(ns3-fast-calendar-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/find-ns3.cmake "${PROJECT_BINARY_DIR}/ns3-fast-calendar-config.cmake"
        "${PROJECT_BINARY_DIR}/ns3-fast-calendar-config-version.cmake" DESTINATION ${package_dir})

file(RELATIVE_PATH pkgconfig_to_prefix /prefix/${CMAKE_INSTALL_LIBDIR}/pkgconfig /prefix)
configure_file(cmake/ns3-fast-calendar.pc.in ns3-fast-calendar.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/ns3-fast-calendar.pc" DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(top_level)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The fast-calendar maintainers")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION science)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS libns3-dev)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gnuplot-nox | gnuplot")
  include(CPack)
endif()
