// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QFont>

class QFontMetricsF;

/// In scene units, which are logical pixels at a zoom of 1.
namespace nnscope::graphmetrics {

constexpr double Padding = 8;
constexpr double RowHeight = 24; ///< Of a node of one line.
constexpr double NarrowestRow = 132;
constexpr double WidestRowName = 190;
constexpr double NodeHeight = 40; ///< With only a name and figures.
constexpr double NarrowestNode = 176;
constexpr double WidestLabel = 232;
constexpr double WidestFullName = 1600;
constexpr double LineHeight = 15;
constexpr double FrameTitleHeight = 22;
constexpr double ToggleWidth = 13; ///< Of the arrow before a group's name, or after a layer's.
constexpr double BadgeWidth = 24; ///< Of the count of folded constants.
constexpr double FigureWidth = 56;
constexpr double WorkWidth = 80; ///< Of a figure such as `68.5 MMAC`.
constexpr double CaptionWidth = 124; ///< Of what an overlay has in place of a figure.
constexpr double BarHeight = 2.5;
constexpr double BoxPadding = 4; ///< Inside and around a workload.

QFont nameFont();
QFont groupFont();
QFont detailFont();

/// Cut in the middle. A name of any length takes no time.
QString shortened(const QString& text, const QFontMetricsF& metrics, double width);

} // namespace nnscope::graphmetrics
