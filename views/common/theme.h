// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QColor>
#include <QPalette>

namespace nnscope {

struct Backend;
enum class OperatorFamily;

/// Every colour that nnscope draws with. They stay apart for people with any common colour blindness.
/// Those that text can have keep a contrast of 4.5 to 1 on the background and the panel.
struct Theme {
    bool isDark = false;
    QColor background; ///< Of plots, tables and the graph.
    QColor panel; ///< Of the window, headers and alternate rows.
    QColor text;
    QColor mutedText;
    QColor grid;
    QColor border;
    QColor accent; ///< The selection, links, and plain data such as a counter.
    QColor mark; ///< Search matches.
    QColor inference;
    QColor neutral; ///< Runtime steps, warm-up, and whatever has no figure.
    QColor warning; ///< Problems.
    QColor outlier; ///< Far from every heat(), since the two meet on the timeline.
    QColor slower;
    QColor faster;

    static const Theme& light();
    static const Theme& dark();

    /// The application's. Widgets get QEvent::PaletteChange when it changes.
    static const Theme& current();
    static void apply(const Theme& theme);

    /// From cold at 0 to hot at 1.
    QColor heat(double fraction) const;
    QColor backend(const Backend& backend) const;
    QColor family(OperatorFamily family) const;

    /// Black or white, whichever is legible on the fill.
    static QColor textOn(const QColor& fill);
    static QColor blend(const QColor& from, const QColor& to, double fraction);
    /// `alpha` goes up to 255.
    static QColor translucent(QColor color, int alpha);
};

} // namespace nnscope
