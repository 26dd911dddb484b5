// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/statistics.h"
#include "views/common/layercolors.h"

#include <QRect>

#include <functional>
#include <stop_token>

class QCPPainter;
class QCustomPlot;

namespace nnscope {

enum class Arrangement { ByThread, ByLayer };

/// What a node of the graph stands for.
enum class GraphLevel { Network, Block, Layer, Workload };

/// What to draw. Each chart takes what applies to it.
struct ChartOptions {
    std::optional<QSize> size; ///< Of the whole picture, in logical pixels. Unset: the chart's natural size.
    double scale = 1; ///< Bitmap pixels per logical pixel.
    bool dark = false;
    ColorMode colorMode = ColorMode::Time;
    Arrangement arrangement = Arrangement::ByThread;
    GraphLevel level = GraphLevel::Layer;
    Maybe<NetworkId> network{}; ///< Absent: all, or the first where a chart shows only one.
    Maybe<InferenceId> inference{};
    Maybe<LayerId> layer{};
    std::optional<TimeRange> range; ///< The part of the time axis to show.
    std::optional<int> top; ///< How many bars or rows it has.
    std::optional<QString> title{}; ///< In place of Chart::heading(). It may be empty.

    const Theme& theme() const { return dark ? Theme::dark() : Theme::light(); }
};

/// A bar or a point that stands for something in the other views.
struct ChartTarget {
    QRectF area; ///< That of a point has no size.
    QString description; ///< Plain text, for a tooltip.
    std::vector<LayerId> layers; ///< What a click selects, the foremost last.
    Maybe<InferenceId> inference{}; ///< What a click selects otherwise.
    std::function<bool(const Inference&)> holds; ///< Which selected inferences light it up. It may be empty.
    std::vector<Index> changes{}; ///< For a comparison: its rows, the foremost first.
};

/// A picture ready to be written. The writer draws the background, title, subtitle and legend around the body.
/// A function that makes a Chart throws Error if there is nothing to draw, and says why.
struct Chart {
    QString title; ///< What it shows.
    QString subtitle; ///< How to read it, and what is estimated.
    std::vector<LegendEntry> legend;
    QSize bodySize; ///< The natural one.
    /// Draws from (0, 0). With `vector` it must use shapes and real text, and no images. It returns what can be clicked
    /// in the window.
    std::function<std::vector<ChartTarget>(QCPPainter& painter, QSize size, bool vector)> paintBody;
    /// In place of paintBody: fills a styled plot of that size. Its targets are in the coordinates of xAxis and yAxis.
    std::function<std::vector<ChartTarget>(QCustomPlot& plot, QSize size)> fillPlot;
    bool paintsOnAnyThread = false; ///< Otherwise only the GUI thread may, since a plot is a widget.
    /// Only for a graph: the same in Graphviz's language, under this caption.
    std::function<QByteArray(const QString& caption)> asDot;

    QString partial; ///< A partialNote(), which the writer puts into the title and before the subtitle.
    bool hasRows = false; ///< The window keeps the body's natural height, and scrolls.
    bool hasColumns = false; ///< Its targets reach down to the end of the body.

    Maybe<NetworkId> network{}; ///< The one that it shows, or none for all.
    QString source; ///< The last line, from describeSource(). Whoever knows the files sets it.

    QString finding{}; ///< What the figures say, in a sentence. Empty where nothing may be concluded from them.
    QString coverage{}; ///< What they cover. Only a picture shows it, since a page or a window has said it already.

    const QString& heading() const { return finding.isEmpty() ? title : finding; }
    /// What goes under a heading: the title unless that is the heading, and the subtitle.
    QStringList notesUnder(const QString& shownHeading) const
    {
        QStringList notes{title == shownHeading ? QString() : title, subtitle};
        notes.removeAll(QString());
        return notes;
    }
};

struct ComparedPair;
struct Ranking;
struct Trend;

/// What a chart is of: a run, a comparison with its run after, a trend or a ranking.
struct ChartSource {
    StatisticsPtr statistics{};
    std::shared_ptr<const ComparedPair> pair{};
    std::shared_ptr<const Trend> trend{};
    std::shared_ptr<const Ranking> ranking{};
};

/// Runs off the GUI thread. Once stopped, its result is of no use.
using ChartMaker = std::function<Chart(const ChartSource&, const ChartOptions&, const std::stop_token&)>;

/// A chart that the window can export, with what a view has on screen.
struct ChartOffer {
    QString name; ///< Of its row in the table of charts.

    std::function<ChartOptions()> currentOptions;
    ChartMaker ownMaker; ///< Takes the place of the row's. It holds what it needs of its view by value.
    QString ownLabel{}; ///< Likewise.
};

} // namespace nnscope
