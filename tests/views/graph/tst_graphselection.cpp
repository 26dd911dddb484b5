// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/menus.h"
#include "tests/support/suite.h"
#include "tests/views/graph/graphfixtures.h"
#include "tests/views/graph/graphrig.h"

#include <QClipboard>
#include <QMenu>
#include <QToolTip>

using namespace Qt::StringLiterals;
using namespace nnscope;
using namespace nnscope::test;

class TestGraphSelection : public QObject {
    Q_OBJECT

    static void chooseFromMenu(GraphRig& rig, QPoint point, const QString& entry)
    {
        QTest::mouseClick(rig.view.windowHandle(), Qt::RightButton, {}, rig.canvas.mapTo(&rig.view, point));
        chooseEntry(qobject_cast<QMenu*>(QApplication::activePopupWidget()), entry);
        rig.settle();
    }

private slots:
    void controlClicksSelectSeveral()
    {
        GraphRig rig(chainTrace(unscopedNames(4)));
        rig.click(rig.boxOf(LayerId(0)).center());
        rig.click(rig.boxOf(LayerId(2)).center(), Qt::ControlModifier);
        rig.click({2, 2}, Qt::ControlModifier);
        QCOMPARE(rig.selection.layers(), (std::vector<LayerId>{LayerId(0), LayerId(2)}));
        const QColor accent = Theme::current().accent;
        QVERIFY(rig.isRinged(LayerId(0), accent) && !rig.isRinged(LayerId(1), accent)
                && rig.isRinged(LayerId(2), accent));

        rig.click(rig.boxOf(LayerId(0)).center(), Qt::ControlModifier);
        QCOMPARE(rig.selection.layers(), std::vector<LayerId>{LayerId(2)});
        QVERIFY(!rig.isRinged(LayerId(0), accent));
    }

    void aFoldedGroupIsSelectedWithAllItsLayers()
    {
        GraphRig rig(chainTrace({u"a/1"_s, u"a/2"_s, u"b/1"_s, u"b/2"_s, u"c"_s}));
        rig.foldAll();
        rig.click(rig.boxOf(LayerId(4)).center());
        rig.click(rig.boxOf(LayerId(0)).center(), Qt::ControlModifier);
        QCOMPARE(rig.selection.layers(), (std::vector<LayerId>{LayerId(0), LayerId(1), LayerId(4)}));
        QCOMPARE(rig.graph().nodes.size(), 3);
        chooseFromMenu(rig, rig.boxOf(LayerId(0)).center(), u"Unfold"_s);
        QCOMPARE(rig.graph().nodes.size(), 4);
    }

    void theMenuActsOnWhatWasClicked()
    {
        GraphRig rig(chainTrace(unscopedNames(4)));
        std::vector<Request> requests;
        connect(&rig.selection, &Selection::requested, &rig.view,
                [&](Request request) { requests.push_back(request); });

        chooseFromMenu(rig, rig.boxOf(LayerId(2)).center(), u"Copy"_s);
        QCOMPARE(QGuiApplication::clipboard()->text(), u"Conv2D:0:2"_s);
        rig.click(rig.boxOf(LayerId(0)).center(), Qt::ControlModifier);
        chooseFromMenu(rig, rig.boxOf(LayerId(2)).center(), u"Copy"_s);
        QCOMPARE(QGuiApplication::clipboard()->text(), u"Conv2D:0:0\nConv2D:0:2"_s);

        for (const QString& entry : {u"Show in"_s, u"Pin"_s, u"Export"_s})
            chooseFromMenu(rig, rig.boxOf(LayerId(1)).center(), entry);
        QVERIFY(requests == (std::vector{Request::Show, Request::Pin, Request::Export}));
        chooseFromMenu(rig, rig.boxOf(LayerId(1)).center(), u"Show Its Workloads"_s);
        QCOMPARE(rig.canvas.scene()->contents[1].workloads.size(), 1);
    }

    void zoomToMakesANodeLegible()
    {
        GraphRig rig(chainTrace(unscopedNames(30)));
        rig.type(Qt::Key_3);
        rig.type(Qt::Key_Home);
        QVERIFY(!rig.showsLegibly(LayerId(20)));
        chooseFromMenu(rig, rig.boxOf(LayerId(20)).center(), u"Zoom"_s);
        QVERIFY(rig.showsLegibly(LayerId(20)));
    }

    void anotherViewCanHaveSeveralShown()
    {
        GraphRig rig(chainTrace(unscopedNames(300)));
        rig.selection.selectLayers(rig.document.trace(), {LayerId(198), LayerId(201)});
        emit rig.selection.requested(Request::Show, this);
        rig.settle();
        QVERIFY(rig.showsLegibly(LayerId(198)) && rig.showsLegibly(LayerId(201)));
    }

    void theTooltipHasTheFullName()
    {
        const QString name = u"fused-Activation:RELU:0:3-into-Conv2D:0:2"_s;
        GraphRig rig(chainTrace({name}));
        QCOMPARE(rig.canvas.scene()->contents[0].name, u"Conv2D 2 + ReLU"_s);
        QHelpEvent help(QEvent::ToolTip, rig.boxOf(LayerId(0)).center(),
                        rig.canvas.mapToGlobal(rig.boxOf(LayerId(0)).center()));
        QApplication::sendEvent(&rig.canvas, &help);
        QVERIFY2(QToolTip::text().contains(name), qPrintable(QToolTip::text()));
        QToolTip::hideText();
    }

    void kindsColourNodesAndFolds()
    {
        GraphRig rig(loadTrace("blazeface.23.08.bin"));
        rig.selection.setColorMode(ColorMode::Kind);
        QVERIFY(rig.text(u"graphLegend"_s).contains(u"Depthwise convolution"));
        rig.foldAll();
        const LayerId layer = rig.layer("Conv2D:0:2");
        QCOMPARE(rig.lookOf(layer).stripes.front().color, Theme::current().family(OperatorFamily::Convolution));
    }
};

NNSCOPE_SUITE(TestGraphSelection)
#include "tst_graphselection.moc"
