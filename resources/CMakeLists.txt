# SPDX-License-Identifier: GPL-3.0-or-later

# The program looks for its data in ../share/nnscope, so the build tree has the same shape as an installation.
file(COPY samples DESTINATION ${PROJECT_BINARY_DIR}/share/nnscope)
install(DIRECTORY samples DESTINATION share/nnscope)

configure_file(nnscope.svg ${PROJECT_BINARY_DIR}/share/nnscope/ COPYONLY)
install(FILES nnscope.svg DESTINATION share/nnscope)

# Help reads the manual, so it cannot lie in the folder for documents, which small systems leave out. A link does.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/docs ${PROJECT_BINARY_DIR}/share/nnscope/manual SYMBOLIC)
install(DIRECTORY ../docs/ DESTINATION share/nnscope/manual)
file(RELATIVE_PATH manual ${CMAKE_INSTALL_FULL_DOCDIR} ${CMAKE_INSTALL_PREFIX}/share/nnscope/manual)
file(CREATE_LINK ${manual} ${CMAKE_CURRENT_BINARY_DIR}/manual SYMBOLIC)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/manual DESTINATION ${CMAKE_INSTALL_DOCDIR})

# scripts/build-relays puts them here.
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/nnscope/relay DESTINATION share/nnscope USE_SOURCE_PERMISSIONS OPTIONAL)

install(FILES nnscope.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES nnscope.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES nnscope.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
install(FILES nnscope.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ../CHANGELOG.md ../LICENSE bootstrap-icons.LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
