// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "tests/support/fixtures.h"
#include "views/graph/graphcanvas.h"
#include "views/graph/graphview.h"

#include <QApplication>
#include <QLabel>
#include <QTest>
#include <QToolButton>

namespace nnscope::test {

constexpr int GraphPatience = 120'000;

/// A view in a window of the size of its dock.
struct GraphRig {
    Document document;
    GraphView view{document};
    GraphCanvas& canvas = *view.findChild<GraphCanvas*>();
    Selection& selection = document.selection();

    GraphRig()
    {
        view.resize(380, 420);
        view.show();
    }

    explicit GraphRig(TracePtr trace)
        : GraphRig()
    {
        showTrace(document, std::move(trace));
        settle();
    }

    void settle() const
    {
        QVERIFY(QTest::qWaitFor([this] { return !document.isBusy() && !view.isLayingOut(); }, GraphPatience));
        QCoreApplication::processEvents();
    }

    LayerId layer(const char* name) const { return layerNamed(document.trace(), name); }
    void select(LayerId id) { selection.select(Selected::ofLayer(document.trace(), id)); }
    const FoldedGraph& graph() const { return canvas.scene()->graph; }
    const NodeLook& lookOf(LayerId id) const { return canvas.looks().nodes[*graph().nodeOf(id)]; }
    QString text(const QString& label) const { return view.findChild<QLabel*>(label)->text(); }

    QRect boxOf(LayerId id) const
    {
        return canvas.camera().transform().mapRect(canvas.scene()->layout.nodes[*graph().nodeOf(id)]).toRect();
    }

    bool showsLegibly(LayerId id) const
    {
        return graph().nodes[*graph().nodeOf(id)].layer == id && canvas.rect().contains(boxOf(id))
            && canvas.camera().isLegible();
    }

    bool isRinged(LayerId id, const QColor& color)
    {
        const QImage edge = canvas.grab(QRect(boxOf(id).left() - 8, boxOf(id).center().y(), 10, 1)).toImage();
        for (int x = 0; x < edge.width(); ++x) {
            if (edge.pixel(x, 0) == color.rgb())
                return true;
        }
        return false;
    }

    void press(const QString& command) const
    {
        for (QToolButton* button : view.findChildren<QToolButton*>()) {
            if (button->text() == command)
                QTest::mouseClick(button, Qt::LeftButton);
        }
        settle();
    }

    void type(Qt::Key key, Qt::KeyboardModifier modifier = Qt::NoModifier)
    {
        QTest::keyClick(&canvas, key, modifier);
        settle();
    }

    /// Where the selection's workload, layer or network is in the canvas.
    QRect placeOf(const Selected& subject) const
    {
        return canvas.camera().transform().mapRect(canvas.scene()->placeOf(subject)).toRect();
    }

    void click(QPoint point, Qt::KeyboardModifier modifier = Qt::NoModifier)
    {
        QTest::mouseClick(&canvas, Qt::LeftButton, modifier, point);
        settle();
    }

    /// Folds every group that can be seen open, the innermost first.
    void foldAll()
    {
        while (!graph().frames.empty()) {
            const QRectF title = canvas.scene()->frameTitle(static_cast<Index>(graph().frames.size() - 1));
            click(canvas.camera().transform().map(title.center()).toPoint());
        }
    }

    bool showsWhole() const
    {
        return canvas.camera().visible().contains(canvas.scene()->bounds()) && canvas.camera().isLegible();
    }

    void scroll(QPoint at, QPoint pixels, int angle, Qt::ScrollPhase phase)
    {
        QWheelEvent event(at, canvas.mapToGlobal(at), pixels, {0, angle}, Qt::NoButton, Qt::NoModifier, phase, false);
        QApplication::sendEvent(&canvas, &event);
    }
};

} // namespace nnscope::test
