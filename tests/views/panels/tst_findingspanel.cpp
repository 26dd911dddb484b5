// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "views/panels/findingspanel.h"

#include <QSignalSpy>

using namespace nnscope;
using namespace nnscope::test;
using namespace Qt::StringLiterals;

class TestFindingsPanel : public QObject {
    Q_OBJECT

private slots:
    void aFindingSelectsWhatItMeans()
    {
        Document document;
        FindingsPanel panel(document);
        std::ptrdiff_t count = -1;
        connect(&panel, &FindingsPanel::findingsChanged, this,
                [&](const std::vector<Finding>& all) { count = std::ssize(all); });
        panel.resize(1200, 400);
        panel.show();
        showTrace(document, loadTrace("neon-fallback.23.08-aarch64.bin"));
        QTRY_VERIFY_WITH_TIMEOUT(!panel.isBusy(), 120'000);
        QCOMPARE(count, panel.rowCount());
        const auto itemFor = [&](const QString& kind) {
            return panel.model()
                ->match(panel.model()->index(0, 0), Qt::DisplayRole, kind, 1, Qt::MatchExactly)
                .value(0);
        };

        panel.setCurrentIndex(itemFor(u"warm-up"_s));
        QTest::keyClick(&panel, Qt::Key_Return);
        QCOMPARE(document.selection().current().inference, InferenceId(0));

        QTest::mouseClick(panel.viewport(), Qt::LeftButton, {}, panel.visualRect(itemFor(u"fallback"_s)).center());
        QCOMPARE(document.selection().current().layer, layerNamed(document.trace(), "block1/ceil"));
        QCOMPARE(document.selection().marked().size(), 4U);

        document.setCoverage({3, {}});
        QTRY_VERIFY_WITH_TIMEOUT(!document.isBusy() && !panel.isBusy(), 120'000);
        QVERIFY(panel.selectionModel()->isSelected(itemFor(u"fallback"_s)));

        showTrace(document, loadTrace("timeline-off.23.08.bin"));
        QCOMPARE(count, 0);
        QCOMPARE(panel.rowCount(), 0);
        QVERIFY(panel.emptyText().contains(u"once the figures cover a complete inference"));
    }
};

NNSCOPE_SUITE(TestFindingsPanel)
#include "tst_findingspanel.moc"
