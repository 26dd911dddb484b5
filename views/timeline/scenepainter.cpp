// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/timeline/scenepainter.h"

#include "model/text/format.h"
#include "views/timeline/countertext.h"
#include "views/timeline/countertrack.h"
#include "views/timeline/gaptrack.h"
#include "views/timeline/instantplates.h"
#include "views/timeline/rownames.h"
#include "views/timeline/spanpainter.h"
#include "views/timeline/spantext.h"

#include <map>
#include <set>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

class ScenePainter {
public:
    ScenePainter(QCPPainter& painter, Lettering& lettering, const TimelineScene& scene)
        : m_painter(painter)
        , m_lettering(lettering)
        , m_scene(scene)
        , m_scale(scene.scale)
        , m_theme(*scene.theme)
        , m_spans(painter, lettering, scene, painter.modes().testFlag(QCPPainter::pmVectorized))
    {
    }

    void paint(ScenePlot& plot)
    {
        std::vector<Row> frozen(m_scene.frozenRows().begin(), m_scene.frozenRows().end());
        if (const Row* stuck = m_scene.stuckRow())
            frozen.emplace_back(*stuck).isApart = true;
        const std::span<const Row> scrolling = m_scene.visibleRows();
        const double frozenBottom = RulerHeight + m_scene.coveredHeight();
        if (frozen.empty() || m_scene.scroll == 0) {
            paintRows(plot, m_scene.rows.between(m_scene.scroll, m_scene.scroll + m_scene.room()), height());
        } else {
            // A frame of their own covers the curves and the axes of what has scrolled under them.
            paintRows(plot, scrolling, height());
            m_painter.fillRect(QRectF(0, 0, m_scale.right(), frozenBottom), m_theme.background);
            paintRows(plot, frozen, frozenBottom);
        }
        if (!frozen.empty())
            m_painter.fillRect(QRectF(0, frozenBottom - 1, m_scale.right(), 1), m_theme.mutedText);

        paintNoteGuides();
        m_painter.save();
        m_painter.setClipRect(QRectF(0, frozenBottom, m_scale.right(), height()));
        paintGaps(m_painter, m_lettering, m_scene);
        outlineSpans(scrolling);
        m_painter.restore();
        outlineSpans(frozen);

        if (m_scene.filter)
            paintFilter(*m_scene.filter);
        if (m_scene.measured)
            paintMeasure(*m_scene.measured);
        m_painter.setFont(timelineFont());
        paintInstantPlates(m_painter, m_lettering, m_scene, *plot.xAxis2);
    }

private:
    static constexpr double RulerHeight = TimelineScene::RulerHeight;

    QRectF trackArea(const Row& row) const { return m_scene.rectOf(row).adjusted(0, 8, 0, -6); }
    double height() const { return m_scene.size.height(); }
    double textWidth(const QString& text) const { return m_lettering.width(m_painter, text); }

    void verticalLine(double x, double top, double bottom, const QColor& color)
    {
        m_painter.fillRect(QRectF(std::floor(x), top, 1, bottom - top), color);
    }

    void paintRows(ScenePlot& plot, std::span<const Row> rows, double bottom)
    {
        plot.beginFrame(m_scene, qRound(bottom));
        for (const Row& row : rows)
            addTrack(plot, row);
        plot.finishFrame(m_painter, [&] {
            for (const Row& row : rows)
                paintRow(row);
        });
    }

    void outlineSpans(std::span<const Row> rows)
    {
        for (const Row& row : rows) {
            outline(m_scene.spanRect(row, m_scene.hoveredSpan), m_theme.text, 1);
            const QRectF selected = m_scene.spanRect(row, m_scene.selectedSpan);
            if (selected.width() >= 10 && selected.height() >= 10)
                outline(selected, m_theme.background, 3);
            outline(selected, m_theme.accent, 2);
        }
    }

    // Many of them would bury the spans.
    void paintNoteGuides()
    {
        constexpr std::size_t MostGuides = 40;
        const Row* row = m_scene.trace().notes.empty() ? nullptr : m_scene.rows.find({RowKind::Notes});
        if (!row)
            return;
        std::set<double> places;
        for (const Note& note : m_scene.trace().notes) {
            for (const Nanos edge : {note.span.begin, note.span.end}) {
                if (m_scale.visible.contains(edge) && places.size() <= MostGuides)
                    places.insert(std::floor(m_scale.x(edge)));
            }
        }
        if (places.size() > MostGuides)
            return;
        for (const double x : places)
            verticalLine(x, std::max(RulerHeight, m_scene.rectOf(*row).bottom()), height(),
                         Theme::translucent(m_theme.mark, 90));
    }

    void outline(const QRectF& rect, const QColor& color, double width)
    {
        if (rect.isEmpty())
            return;
        const QRectF outer = rect.adjusted(-1, -1, 1, 1);
        m_painter.fillRect(QRectF(outer.left(), outer.top(), outer.width(), width), color);
        m_painter.fillRect(QRectF(outer.left(), outer.bottom() - width, outer.width(), width), color);
        m_painter.fillRect(QRectF(outer.left(), outer.top(), width, outer.height()), color);
        m_painter.fillRect(QRectF(outer.right() - width, outer.top(), width, outer.height()), color);
    }

    void addTrack(ScenePlot& plot, const Row& row)
    {
        if (row.kind != RowKind::Counter)
            return;
        const Counter& counter = m_scene.rows.counterOf(row);
        plot.addTrack(trackArea(row), counter);
        if (trackArea(row).height() >= ScenePlot::LeastForLabels)
            m_valueWidths[&row] = textWidth(counterFigure(counter, counterTop(counter)));
    }

    QColor tintOf(const Row& row) const
    {
        const Maybe<LayerId> layer = m_scene.rows.layerOf(row);
        const auto isAmong = [&](const std::vector<LayerId>& layers) {
            const auto holds = [&](LayerId each) { return std::ranges::binary_search(layers, each); };
            const auto holdsConstant = [&](LayerId input) {
                return row.kind == RowKind::Layer && holds(input) && hostOf(m_scene.trace(), input) == layer;
            };
            return layer
                && (holds(*layer) || std::ranges::any_of(m_scene.trace().layers[*layer].inputs, holdsConstant));
        };
        if (isAmong(m_scene.selectedLayers)
            || (row.kind == RowKind::Workload && row.subject == m_scene.selected.workload))
            return Theme::translucent(m_theme.accent, 28);
        if (isAmong(m_scene.hovered))
            return Theme::translucent(m_theme.text, 16);
        return isAmong(m_scene.marked) ? Theme::translucent(m_theme.mark, 26) : QColor();
    }

    /// The headings that start folded keep in the background.
    static bool isTitle(const Row& row) { return row.isHeading() && !row.startsFolded(); }

    void paintRow(const Row& row)
    {
        const QRectF area = m_scene.rectOf(row);
        const QRectF whole(0, area.top(), area.right(), area.height());
        if (row.isHeading() || row.kind == RowKind::Caveat)
            m_painter.fillRect(whole, isTitle(row) ? m_theme.panel : m_theme.background);
        else if (const QColor tint = tintOf(row); tint.isValid())
            m_painter.fillRect(whole, tint);
        if (row.height >= 8 && (row.kind == RowKind::Counter || m_scene.rows.layerOf(row)))
            m_painter.fillRect(QRectF(0, whole.bottom() - 1, whole.width(), 1), m_theme.grid);
        if (m_scene.currentRow == static_cast<const RowKey&>(row))
            m_painter.fillRect(QRectF(0, whole.top(), 3, whole.height()), m_theme.accent);

        if (row.kind != RowKind::Counter)
            m_spans.paintLanes(row);
        if (row.height >= 11)
            paintName(row);
    }

    void paintName(const Row& row)
    {
        const QRectF fold = m_scene.foldRect(row);
        QRectF rect(fold.right(), fold.top(), m_scale.left - 6 - fold.right(), fold.height());
        if (row.kind == RowKind::Caveat || (row.isHeading() && row.lanes == 0))
            rect.setRight(m_scale.right() - 6);
        if (row.fold != Row::Fixed)
            paintFold(fold.center(), row.fold == Row::Open);
        else
            rect.setLeft(rect.left() - 8);
        if (row.staysOnTop && row.isApart) {
            paintPin({rect.left() + 3, rect.center().y()});
            rect.setLeft(rect.left() + 11);
        }

        const QString name = rowName(m_scene.rows, row);

        if (row.kind == RowKind::Layer && m_scene.statistics->layers[LayerId(*row.subject)].time.count > 0) {
            // Shares of different networks cannot be compared.
            const LayerStatistics& figures = m_scene.statistics->layers[LayerId(*row.subject)];
            const QString cost = m_scene.trace().networks.size() > 1 ? formatDuration(figures.time.typical)
                                                                     : formatPercent(figures.share);
            // In a narrow column the name comes first.
            if (rect.width() - textWidth(cost) - 6 >= std::min(textWidth(name), 130.0))
                rect.setRight(rect.right() - 6
                              - m_lettering.draw(m_painter, rect, cost, m_theme.mutedText, Qt::AlignRight));
        }
        if (row.kind == RowKind::Counter)
            rect.setRight(rect.right() - m_valueWidths[&row] - 4);
        if (row.kind == RowKind::Counter && row.height >= 34) {
            m_lettering.draw(m_painter, rect.translated(0, 15), counterUnits(m_scene.rows.counterOf(row)),
                             m_theme.mutedText);
        }
        if (row.isHeading() && !row.text.isEmpty())
            m_lettering.draw(m_painter, m_scene.rectOf(row).adjusted(4, 0, -4, 0), row.text, m_theme.mutedText);
        const bool isQuiet =
            !isTitle(row) && row.kind != RowKind::Counter && !(m_scene.rows.layerOf(row) && row.lanes > 0);
        if (isTitle(row))
            m_painter.setFont(timelineFont(true));
        QString form;
        if (row.kind != RowKind::Caveat && textWidth(name) > rect.width()) {
            form = m_lettering.fitting(m_painter, m_scene.names.ofRow(m_scene.rows, row), rect.width());
            if (row.kind == RowKind::Layer)
                m_spans.paintNameBeside(row);
        }
        m_lettering.draw(m_painter, rect, form.isEmpty() ? name : form, isQuiet ? m_theme.mutedText : m_theme.text);
        if (isTitle(row))
            m_painter.setFont(timelineFont());
    }

    void paintPin(QPointF centre)
    {
        m_painter.save();
        m_painter.setRenderHint(QPainter::Antialiasing);
        m_painter.setPen(QPen(m_theme.accent, 1.2));
        m_painter.setBrush(m_theme.accent);
        m_painter.drawLine(centre + QPointF(-3, 4.5), centre + QPointF(1, -2));
        m_painter.drawEllipse(centre + QPointF(1, -2), 2.2, 2.2);
        m_painter.restore();
    }

    void paintFold(QPointF centre, bool isOpen)
    {
        const QPolygonF chevron =
            isOpen ? QPolygonF{{-3.5, -1.5}, {0, 2}, {3.5, -1.5}} : QPolygonF{{-1.5, -3.5}, {2, 0}, {-1.5, 3.5}};
        m_painter.save();
        m_painter.setRenderHint(QPainter::Antialiasing);
        m_painter.setPen(QPen(m_theme.mutedText, 1.3));
        m_painter.drawPolyline(chevron.translated(centre + QPointF(1, 0)));
        m_painter.restore();
    }

    void paintFilter(TimeRange range)
    {
        const double from = m_scale.clampedX(range.begin);
        const double to = m_scale.clampedX(range.end);
        const QColor veil = Theme::translucent(Theme::blend(m_theme.background, m_theme.border, 0.4), 165);
        m_painter.fillRect(QRectF(m_scale.left, RulerHeight, from - m_scale.left, m_scene.room()), veil);
        m_painter.fillRect(QRectF(to, RulerHeight, m_scale.right() - to, m_scene.room()), veil);
        m_painter.fillRect(QRectF(from, RulerHeight - 4, to - from, 4), m_theme.accent);
        paintEdges(range);
    }

    void paintEdges(TimeRange range)
    {
        for (const Nanos edge : {range.begin, range.end}) {
            if (m_scale.visible.contains(edge))
                verticalLine(m_scale.x(edge), 0, height(), m_theme.accent);
        }
    }

    void paintMeasure(TimeRange range)
    {
        if (!range.overlaps(m_scale.visible))
            return;
        const double from = m_scale.clampedX(range.begin);
        const double to = m_scale.clampedX(range.end);
        m_painter.fillRect(QRectF(from, RulerHeight, to - from, m_scene.room()),
                           Theme::translucent(m_theme.accent, 26));
        paintEdges(range);

        const QString length = formatDuration(range.length());
        m_painter.setFont(timelineFont(true));
        QRectF plate(0, 0, std::max(to - from, textWidth(length) + 12), RulerHeight - 1);
        plate.moveLeft(
            std::max(m_scale.left, std::min((from + to - plate.width()) / 2, m_scale.right() - plate.width())));
        m_painter.fillRect(plate, m_theme.accent);
        m_lettering.draw(m_painter, plate, length, Theme::textOn(m_theme.accent), Qt::AlignHCenter);
    }

    QCPPainter& m_painter;
    Lettering& m_lettering;
    const TimelineScene& m_scene;
    const TimeScale& m_scale;
    const Theme& m_theme;
    SpanPainter m_spans;
    std::map<const Row*, double> m_valueWidths; ///< Of the labels of their value axes.
};

} // namespace

void paintScene(QCPPainter& painter, ScenePlot& plot, Lettering& lettering, const TimelineScene& scene)
{
    painter.save();
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform, false);
    if (scene.rows.all().empty()) {
        const Trace& trace = scene.trace();
        painter.setPen(scene.theme->mutedText);
        painter.drawText(QRect(QPoint(), scene.size).adjusted(24, 8, -24, -8), Qt::AlignCenter | Qt::TextWordWrap,
                         trace.has(Content::Timeline) || trace.has(Content::Tracks) ? u"Every row is hidden or empty."_s
                                                                                    : trace.whyNo(Content::Timeline));
    } else {
        painter.setFont(timelineFont());
        ScenePainter(painter, lettering, scene).paint(plot);
    }
    painter.restore();
}

} // namespace nnscope
