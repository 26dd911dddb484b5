// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/timeline/sceneplot.h"

#include "model/text/format.h"
#include "views/charts/plotstyle.h"
#include "views/timeline/countertext.h"
#include "views/timeline/countertrack.h"
#include "views/timeline/lettering.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

// Qt takes seconds to stroke one long line into a large bitmap, and a thirtieth of that for its pieces.
QVector<QCPGraphData> inPieces(const QCPGraphDataContainer& curve)
{
    constexpr int PointsOfAPiece = 3;
    QVector<QCPGraphData> pieces;
    for (int position = 0; position < curve.size(); ++position) {
        const QCPGraphData& point = *curve.at(position);
        pieces << point;
        if (position % PointsOfAPiece == PointsOfAPiece - 1)
            pieces << QCPGraphData(point.key, qQNaN()) << point;
    }
    return pieces;
}

} // namespace

/// Holds no data: the spans are drawn straight from the trace.
class ScenePlot::SpanPlottable : public QCPAbstractPlottable {
public:
    using QCPAbstractPlottable::QCPAbstractPlottable;

    double selectTest(const QPointF&, bool, QVariant*) const override { return -1; }
    QCPRange getKeyRange(bool& found, QCP::SignDomain) const override { return noRange(found); }
    QCPRange getValueRange(bool& found, QCP::SignDomain, const QCPRange&) const override { return noRange(found); }

    std::function<void()> paint; ///< Empty between frames.

protected:
    QRect clipRect() const override { return mParentPlot->viewport(); }
    void drawLegendIcon(QCPPainter*, const QRectF&) const override { }

    void draw(QCPPainter*) override
    {
        if (paint)
            paint();
    }

private:
    static QCPRange noRange(bool& found)
    {
        found = false;
        return {};
    }
};

ScenePlot::ScenePlot(QWidget* parent)
    : QCustomPlot(parent)
    , m_spans(new SpanPlottable(xAxis2, yAxis))
    , m_ruler(new QCPItemRect(this))
{
    setAutoAddPlottableToLegend(false);
    // Antialiasing would also shift everything by half a pixel.
    m_spans->setAntialiased(false);
    xAxis->setVisible(false);
    yAxis->setVisible(false);
    xAxis2->setVisible(true);
    xAxis2->grid()->setVisible(true);

    // Rows that are scrolled up pass below the ruler.
    addLayer(u"ruler"_s);
    m_ruler->setLayer(u"ruler"_s);
    xAxis2->setLayer(u"ruler"_s);
    m_ruler->setClipToAxisRect(false);
    m_ruler->setAntialiased(false);
    m_ruler->setPen(Qt::NoPen);
    for (QCPItemPosition* corner : m_ruler->positions())
        corner->setType(QCPItemPosition::ptAbsolute);
}

void ScenePlot::beginFrame(const TimelineScene& scene, int height)
{
    m_scene = &scene;
    m_usedTracks = 0;
    const Theme& theme = *scene.theme;
    const TimeScale& scale = scene.scale;
    // An axis drops a label that crosses the edge of the viewport, as the 0 of the lowest track would.
    const int overhang = height == scene.size.height() ? 4 : 0;
    setViewport({0, 0, scene.size.width(), height + overhang});
    fixMargins(*this, QMarginsF(scale.left, TimelineScene::RulerHeight, 0, overhang).toMargins());
    m_ruler->topLeft->setCoords(0, 0);
    m_ruler->bottomRight->setCoords(scale.right(), TimelineScene::RulerHeight - 1);
    m_ruler->setBrush(theme.background);

    styleAxis(*xAxis2, theme, timelineFont());
    xAxis2->setTickLength(0, 6);
    xAxis2->setTickLabelPadding(1);
    xAxis2->setSubTicks(true);
    xAxis2->setSubTickLength(0, 3);
    xAxis2->grid()->setPen(QPen(Theme::blend(theme.background, theme.grid, 0.8)));
    xAxis2->setRange(0, static_cast<double>(scale.visible.length()));

    // A label's width depends on the step, so the narrowest step comes first.
    constexpr int Narrowest = 70;
    const Nanos origin = scale.visible.begin - scene.trace().extent.begin;
    const QString last = formatInstant(origin + scale.visible.length(), roundStep(Narrowest / scale.pixelsPerNano()));
    const int spacing = std::max(Narrowest, QFontMetrics(timelineFont()).horizontalAdvance(last) + 18);
    xAxis2->setTicker(
        QSharedPointer<RoundTicker>::create(static_cast<int>(scale.width / spacing), formatInstant, origin));
}

ScenePlot::ValueTrack& ScenePlot::nextTrack()
{
    if (m_usedTracks == m_tracks.size()) {
        auto rect = std::make_unique<QCPAxisRect>(this, false);
        QCPAxis* axis = rect->addAxis(QCPAxis::atLeft);
        axis->setLayer(u"axes"_s);
        axis->grid()->setLayer(u"grid"_s);
        m_tracks.push_back({std::move(rect), addGraph(xAxis2, axis), addGraph(xAxis2, axis)});
    }
    return m_tracks[m_usedTracks++];
}

void ScenePlot::addTrack(const QRectF& area, const Counter& counter)
{
    const double top = counterTop(counter);
    const Theme& theme = *m_scene->theme;
    const ValueTrack& track = nextTrack();
    // The plot is cut off at its rect, so that leaves room for a line at 0 or at the top.
    constexpr int Slack = 2;
    const double slack = top * Slack / std::max(area.height(), 1.0);
    track.rect->setOuterRect(area.toRect().adjusted(0, 1 - Slack, 0, 1 + Slack));
    QCPAxis& axis = *track.rect->axis(QCPAxis::atLeft);
    styleAxis(axis, theme, timelineFont());
    axis.setBasePen(Qt::NoPen);
    axis.grid()->setVisible(area.height() >= 2 * LeastForLabels);
    axis.grid()->setZeroLinePen(QPen(Qt::transparent));
    axis.setRange(-slack, top + slack);
    const auto ticks = QSharedPointer<QCPAxisTickerText>::create();
    if (area.height() >= LeastForLabels)
        ticks->setTicks({{0, u"0"_s}, {top, counterFigure(counter, top)}});
    if (area.height() >= 90 && std::fmod(top, 2) == 0)
        ticks->addTick(top / 2, counterFigure(counter, top / 2));
    axis.setTicker(ticks);
    track.rect->update(QCPLayoutElement::upPreparation);

    const TimeScale& scale = m_scene->scale;
    const QVector<QCPGraphData> curve = counterCurve(counter, scale);
    track.area->data()->set(areaBelow(curve, scale), true);
    track.area->setAdaptiveSampling(false);
    track.area->setPen(Qt::NoPen);
    track.area->setBrush(Theme::blend(theme.background, theme.accent, 0.22));
    track.area->setAntialiasedFill(false);
    track.curve->data()->set(curve, true);
    track.curve->setAdaptiveSampling(false);
    track.curve->setPen(QPen(theme.accent, 0));
    track.curve->setAntialiased(!counter.isStep && static_cast<double>(curve.size()) < scale.width / 4);
    track.curve->setScatterStyle({curve.size() == 1 ? QCPScatterStyle::ssDisc : QCPScatterStyle::ssNone, 4});
}

void ScenePlot::finishFrame(QCPPainter& painter, const std::function<void()>& paintSpans)
{
    const bool isExportedBitmap =
        painter.modes().testFlag(QCPPainter::pmNonCosmetic) && !painter.modes().testFlag(QCPPainter::pmVectorized);
    for (std::size_t position = 0; position < m_tracks.size(); ++position) {
        const ValueTrack& track = m_tracks[position];
        if (isExportedBitmap && position < m_usedTracks)
            track.curve->data()->set(inPieces(*track.curve->data()), true);
        for (QCPLayerable* part : std::initializer_list<QCPLayerable*>{track.rect.get(), track.area, track.curve})
            part->setVisible(position < m_usedTracks);
    }
    m_spans->paint = paintSpans;
    draw(&painter);
    m_spans->paint = {};
}

} // namespace nnscope
