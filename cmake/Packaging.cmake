# SPDX-License-Identifier: GPL-3.0-or-later
set(CPACK_PACKAGE_CONTACT "The nnscope developers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Shows where a neural network spends its time: its graph beside a timeline,\nfrom a capture, a profiler report or a live device.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is started or loaded at run time, which dpkg-shlibdeps cannot see.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "graphviz, qt6-qpa-plugins, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "openssh-client, adb, qt6-wayland")
include(CPack)
