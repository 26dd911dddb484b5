// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/base/basics.h"

#include <QStringList>

/// Figures and names as people read them, the same in every view and on the command line.
namespace nnscope {

/// Three significant digits and a unit, such as `59.5 ms`.
QString formatDuration(double nanoseconds);
inline QString formatDuration(Nanos duration)
{
    return formatDuration(static_cast<double>(duration));
}

/// As formatDuration(), with a sign.
QString formatChange(Nanos change);

/// With every digit down to `resolution`, such as `12.345 678 s`.
QString formatInstant(Nanos time, Nanos resolution = 1);

/// Such as `12.5%` for 0.125.
QString formatPercent(double fraction);

/// Such as `+12.5%`.
QString formatRelativeChange(double change);
/// With thousands grouped.
QString formatCount(std::int64_t count);

/// To three significant digits, or else to the unit: such as `0.98`, `57.5` or `1,800`.
QString formatFigure(double value);

/// Such as `1.25 GMAC` for the unit `MAC`.
QString formatAmount(double amount, const char* unit);

/// Such as `12.5 MiB`.
QString formatBytes(qint64 bytes);

/// Such as `1 layer` or `1,200 layers`. Pass `plural` where adding an s is wrong.
QString countOf(std::int64_t count, const char* singular, const char* plural = nullptr);
/// With its first letter in upper case.
QString capitalised(const QString& text);

/// Such as `a, b and c`.
QString listedWithAnd(QStringList items);
/// The same for the first few, and then such as `and 5 more`.
QString firstListedWithAnd(const QStringList& items, qsizetype most);

/// Text from an input with its control characters spelled out, so that it can neither break a line, steer a terminal
/// nor spoil an XML file. Layer::displayName is like this already.
QString printable(const QString& text);

/// With an ellipsis in place of its end, if it is longer. No character is cut in two.
QString cutShort(const QString& text, qsizetype longest);

/// With an apostrophe before anything that a spreadsheet would run as a formula.
QString withoutFormula(const QString& text);

/// As one word for a shell, in quotes only if it needs them.
QString quotedForShell(QString text);

/// For a tooltip, which Qt would otherwise read as markup if it looks like any.
QString plainToolTip(const QString& text);

} // namespace nnscope
