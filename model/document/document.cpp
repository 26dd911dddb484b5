// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/document.h"

namespace nnscope {

Document::Document(QObject* parent)
    : QObject(parent)
    , m_statistics(computeStatistics(std::make_shared<Trace>()))
    , m_newest(m_statistics->trace)
{
    connect(&m_job, &BackgroundJob::failed, this, &Document::failed);
    connect(&m_selection, &Selection::changed, this, [this] { m_wantedLayer.clear(); });
}

void Document::setCoverage(const Coverage& coverage)
{
    if (coverage == m_coverage)
        return;
    m_coverage = coverage;
    m_job.cancel();
    compute();
    emit coverageChanged();
}

void Document::update(TracePtr trace)
{
    m_newest = std::move(trace);
    compute();
}

void Document::replace(TracePtr trace)
{
    m_job.cancel();
    m_replacing = true;
    // Another run has another clock.
    const bool hadRange = std::exchange(m_coverage.range, std::nullopt).has_value();
    update(std::move(trace));
    if (hadRange)
        emit coverageChanged();
}

void Document::setLive(bool live)
{
    if (std::exchange(m_isLive, live) != live)
        emit liveChanged();
}

std::vector<Problem> Document::problems() const
{
    std::vector<Problem> all = m_sourceProblems;
    all.insert(all.end(), trace().problems.begin(), trace().problems.end());
    return all;
}

void Document::setSourceProblems(std::vector<Problem> problems)
{
    m_sourceProblems = std::move(problems);
    emit problemsChanged();
}

void Document::compute()
{
    m_job.enqueue([trace = m_newest, coverage = m_coverage](
                      const std::stop_token& stop) { return computeStatistics(trace, coverage, stop); },
                  [this](StatisticsPtr statistics) { show(std::move(statistics)); });
}

void Document::show(StatisticsPtr statistics)
{
    // Kept until every view has let go of it.
    const StatisticsPtr before = std::exchange(m_statistics, std::move(statistics));
    if (std::exchange(m_replacing, false)) {
        if (const Index layer = m_selection.current().layer; layer != NoIndex)
            m_wantedLayer = before->trace->layers[layer].displayName;
        if (!before->trace->executions.empty())
            m_previous = before->trace;
        m_selection.forget();
        emit replaced();
    }
    emit changed();
    if (before->trace->problems != trace().problems)
        emit problemsChanged();

    if (m_wantedLayer.isEmpty())
        return;
    const std::vector<Layer>& layers = trace().layers;
    if (const auto layer = std::ranges::find(layers, m_wantedLayer, &Layer::displayName); layer != layers.end())
        m_selection.select(Selected::ofLayer(trace(), static_cast<Index>(layer - layers.begin())));
}

} // namespace nnscope
