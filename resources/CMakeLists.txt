# SPDX-License-Identifier: GPL-3.0-or-later

# The program looks for its data in ../share/nnscope, so the build tree has the same shape as an installation.
file(COPY samples DESTINATION ${PROJECT_BINARY_DIR}/share/nnscope)
install(DIRECTORY samples DESTINATION share/nnscope)

foreach(file nnscope.svg ../docs/keys.md)
    configure_file(${file} ${PROJECT_BINARY_DIR}/share/nnscope/ COPYONLY)
    install(FILES ${file} DESTINATION share/nnscope)
endforeach()

# scripts/build-relays puts them here.
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/nnscope/relay DESTINATION share/nnscope USE_SOURCE_PERMISSIONS OPTIONAL)

install(FILES nnscope.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES nnscope.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES nnscope.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
install(FILES nnscope.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ../README.md ../CHANGELOG.md ../LICENSE bootstrap-icons.LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY ../docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
