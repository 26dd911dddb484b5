// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QCoreApplication>

namespace nnscope::test {

/// TSan cannot see the locks inside an uninstrumented Qt, and would take every queued call for a race. This application
/// passes queued calls and the ends of threads through a lock that TSan can see. The linker wraps the sending side.
class VisiblePosting : public QCoreApplication {
public:
    using QCoreApplication::QCoreApplication;

    bool notify(QObject* receiver, QEvent* event) override;
};

} // namespace nnscope::test
