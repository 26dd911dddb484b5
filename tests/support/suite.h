// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QTest>

#include <functional>

namespace nnscope::test {

bool registerSuite(const char* className, std::function<QObject*()> create);

} // namespace nnscope::test

/// Put this after a test class. `test-FOLDER NAME [FUNCTION...]` then runs the class TestNAME.
#define NNSCOPE_SUITE(Class)                                                                                           \
    [[maybe_unused]] static const bool registered##Class =                                                             \
        nnscope::test::registerSuite(#Class, [] { return new Class; }); /* NOLINT(bugprone-macro-parentheses) */
