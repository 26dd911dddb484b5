// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/window/tracetab.h"
#include "tests/bench/bench.h"
#include "tests/support/fixtures.h"
#include "tests/support/knownmodels.h"
#include "views/graph/graphcanvas.h"
#include "views/graph/graphview.h"

#include <QElapsedTimer>
#include <QTest>

#include <cstdio>

namespace nnscope::bench {

void measureFirstPicture(int blocks, const QString& path)
{
    test::writeFile(path, test::transformerModel(blocks));
    TraceTab tab;
    tab.resize(1920, 1080);
    tab.show();
    QElapsedTimer clock;
    const auto secondsUntilDrawn = [&] {
        const auto isDrawn = [&] {
            const auto* view = tab.findChild<GraphView*>();
            return view && view->findChild<GraphCanvas*>()->scene() && !view->isLayingOut();
        };
        if (!QTest::qWaitFor(isDrawn, 600'000))
            qFatal("The graph never appeared.");
        tab.repaint();
        return static_cast<double>(clock.restart()) / 1000;
    };
    clock.start();
    tab.open({path});
    const double folded = secondsUntilDrawn();
    QTest::keyClick(tab.findChild<GraphCanvas*>(), Qt::Key_3);
    std::printf("%6zu operators: window %.2f s, every layer %.2f s more",
                tab.document().trace().networks[0].modelGraph()->operators.size(), folded, secondsUntilDrawn());
}

} // namespace nnscope::bench
