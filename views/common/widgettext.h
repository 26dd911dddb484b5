// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QStringList>

class QAbstractItemView;
class QFontMetricsF;
class QLabel;

/// Text in Qt's own widgets, which may come from an input and must not be taken for markup.
namespace nnscope {

/// For a button, a tab or a menu entry, where `&` would mark a shortcut.
QString asButtonText(const QString& text);

/// The first of the shortFormsOf() a name that fits. Empty if none does.
QString fittingForm(const QStringList& forms, const QFontMetricsF& metrics, double width);

/// Its text can be selected.
QLabel* newPlainLabel();

/// Bold, and `scale` times the usual size.
QLabel* newHeading(const QString& text, double scale);

/// Muted, or in the colour of a warning.
void showNote(QLabel& label, const QString& text, bool isWarning);

/// For the paintEvent() of a view: shows the text while there are no rows.
void paintWhenEmpty(QAbstractItemView& view, const QString& text);

} // namespace nnscope
