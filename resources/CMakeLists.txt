# SPDX-License-Identifier: GPL-3.0-or-later

# The program looks for its data in ../share/nnscope, so the build tree has the same shape as an installation.
file(COPY samples DESTINATION ${PROJECT_BINARY_DIR}/share/nnscope)
install(DIRECTORY samples DESTINATION share/nnscope)

foreach(file nnscope.svg ../docs/keys.md)
    configure_file(${file} ${PROJECT_BINARY_DIR}/share/nnscope/ COPYONLY)
    install(FILES ${file} DESTINATION share/nnscope)
endforeach()
