// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/document.h"

#include "model/base/error.h"
#include "model/document/partial.h"
#include "model/formats/companion/notefile.h"
#include "model/jobs/cputime.h"
#include "model/text/format.h"

using namespace Qt::StringLiterals;

namespace nnscope {

namespace {

/// The views redo their own figures after the document's, which costs as much again. Together they stay near 5% of a
/// core.
constexpr int RestPerCost = 40;
constexpr std::chrono::milliseconds LongestRest = std::chrono::seconds(60);

} // namespace

Document::Document(QObject* parent)
    : QObject(parent)
    , m_statistics(computeStatistics(std::make_shared<Trace>()))
    , m_newest(m_statistics->trace)
    , m_shown(m_newest)
{
    m_rest.setSingleShot(true);
    connect(&m_rest, &QTimer::timeout, this, &Document::catchUp);
    connect(&m_job, &BackgroundJob::failed, this, [this](const QString& message) {
        m_areFiguresBehind = false;
        emit failed(message);
    });
    connect(&m_selection, &Selection::measuredRangeChanged, this, &Document::sumRange);
    connect(&m_selection, &Selection::changed, this, [this] {
        m_wantedLayer.clear();
        // What is selected may be newer than the snapshot of a view that ignores grown(). This comes before its turn.
        if (std::exchange(m_hasGrown, false))
            emit changed();
    });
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
    m_newest = m_networkNames.isEmpty() ? std::move(trace) : m_networkNames.appliedTo(*trace);
    if (!m_isLive || m_replacing)
        return compute();
    m_areFiguresBehind = true;
    if (m_job.isBusy())
        return;
    StatisticsPtr carried = m_rest.isActive() ? carriedOver(*m_statistics, m_newest) : nullptr;
    if (!carried)
        return compute();
    m_shown = m_newest;
    const StatisticsPtr before = std::exchange(m_statistics, withEditedNotes(std::move(carried)));
    m_hasGrown = true;
    emit grown();
    if (before->trace->problems != m_newest->problems)
        emit problemsChanged();
}

void Document::replace(TracePtr trace)
{
    m_job.cancel();
    m_whyOutgoingPartial = whyPartial();
    m_replacing = true;
    // Another run has another clock.
    const bool hadRange = std::exchange(m_coverage.range, std::nullopt).has_value();
    update(std::move(trace));
    if (hadRange)
        emit coverageChanged();
}

void Document::setInputs(const QStringList& paths)
{
    m_inputs = paths;
    m_networkNames = paths.isEmpty() ? NetworkNames() : NetworkNames(paths.first());
}

Maybe<NetworkId> Document::selectedNetwork() const
{
    const Maybe<NetworkId> network = m_selection.network();
    return network.isIn(trace().networks) ? network : std::nullopt;
}

void Document::renameNetwork(NetworkId network, const QString& name)
{
    m_networkNames.rename(trace(), network, name);
    m_newest = m_networkNames.appliedTo(*m_newest);
    compute();
}

void Document::setLive(bool live)
{
    if (!live)
        catchUp();
    if (std::exchange(m_isLive, live) != live)
        emit liveChanged();
}

QString Document::whyPartial() const
{
    if (m_replacing)
        return m_whyOutgoingPartial;
    if (QString reason = nnscope::whyPartial(trace()); !reason.isEmpty())
        return reason;
    if (m_isLive)
        return u"it was still being recorded"_s;
    return m_isUnread || m_newest != m_shown ? u"not all of it had been read"_s : QString();
}

std::vector<Problem> Document::problems() const
{
    std::vector<Problem> all = m_sourceProblems;
    // A recording's gaps come both ways, unless its companion file could not be written.
    std::ranges::copy_if(trace().problems, std::back_inserter(all), [this](const Problem& problem) {
        return std::ranges::count(m_sourceProblems, problem.kind, &Problem::kind) == 0;
    });
    return all;
}

void Document::setSourceProblems(std::vector<Problem> problems)
{
    m_sourceProblems = std::move(problems);
    emit problemsChanged();
}

void Document::editNote(Note note)
{
    const std::vector<Note>& notes = trace().notes;
    if (notes.size() >= Note::MostOfOneRun && std::ranges::count(notes, note.id, &Note::id) == 0)
        throw Error(u"A run can have at most %1."_s.arg(countOf(Note::MostOfOneRun, "note")));

    const auto showNote = [&](bool isStored) {
        note.isStored = isStored;
        m_editedNotes[note.id] = note;
        const StatisticsPtr before = std::exchange(m_statistics, withEditedNotes(m_statistics));
        m_hasGrown = false;
        emit changed();
        emit noteEdited();
    };
    try {
        // One that never reached the file has nothing there to delete.
        const bool isInFile =
            std::ranges::count(m_shown->notes, note.id, &Note::id) > 0 || m_storedNotes.contains(note.id);
        if (!note.text.isEmpty() || isInFile) {
            storeNote(trace().origin, note);
            m_storedNotes.insert(note.id);
        }
    } catch (const Error&) {
        if (!note.text.isEmpty())
            showNote(false);
        throw;
    }
    showNote(true);
}

StatisticsPtr Document::withEditedNotes(StatisticsPtr statistics) const
{
    if (m_editedNotes.empty())
        return statistics;
    std::vector<Note> notes = statistics->trace->notes;
    std::erase_if(notes, [this](const Note& note) { return m_editedNotes.contains(note.id); });
    for (const auto& [id, note] : m_editedNotes) {
        if (!note.text.isEmpty())
            notes.push_back(note);
    }
    sortNotes(notes);
    if (notes == statistics->trace->notes)
        return statistics;

    auto annotated = std::make_shared<Trace>(*statistics->trace);
    annotated->notes = std::move(notes);
    auto figures = std::make_shared<Statistics>(*statistics);
    figures->trace = std::move(annotated);
    return figures;
}

void Document::compute()
{
    m_areFiguresBehind = false;
    m_job.enqueue(
        [trace = m_newest, coverage = m_coverage](const std::stop_token& stop) {
            const auto before = cpuTimeOfProcess();
            StatisticsPtr statistics = computeStatistics(trace, coverage, stop);
            return std::pair(std::move(statistics), cpuTimeOfProcess() - before);
        },
        [this](std::pair<StatisticsPtr, std::chrono::milliseconds> result) {
            m_rest.start(std::min(result.second * RestPerCost, LongestRest));
            show(std::move(result.first));
        });
}

void Document::catchUp()
{
    if (m_areFiguresBehind)
        compute();
}

void Document::sumRange()
{
    if (const std::optional<TimeRange> range = m_selection.measuredRange()) {
        m_rangeJob.enqueue(
            [trace = m_shown, range](const std::stop_token& stop) { return sumsIn(*trace, *range, stop); },
            [this](RangeSums sums) {
                m_rangeSums = std::move(sums);
                emit rangeSumsChanged();
            });
        return;
    }
    m_rangeJob.cancel();
    if (std::exchange(m_rangeSums, std::nullopt))
        emit rangeSumsChanged();
}

void Document::show(StatisticsPtr statistics)
{
    m_shown = statistics->trace;
    const bool isSameRun = m_shown->origin.digest == trace().origin.digest;
    if (m_replacing)
        std::erase_if(m_editedNotes, [&](const auto& edit) { return edit.second.isStored || !isSameRun; });
    // Kept until every view has let go of it.
    const StatisticsPtr before = std::exchange(m_statistics, withEditedNotes(std::move(statistics)));
    if (std::exchange(m_replacing, false)) {
        if (const Maybe<LayerId> layer = m_selection.current().layer)
            m_wantedLayer = before->trace->layers[*layer].displayName;
        const bool gainsFile = isSameRun && m_shown->run.inputs != before->trace->run.inputs;
        if (before->trace->has(Content::LayerTimes) && !gainsFile) {
            m_previous = before->trace;
            m_whyPreviousPartial = m_whyOutgoingPartial;
        }
        m_selection.forget();
        m_rangeSums.reset();
        emit replaced();
    }
    m_hasGrown = false;
    sumRange();
    emit changed();
    if (before->trace->problems != trace().problems)
        emit problemsChanged();

    if (m_wantedLayer.isEmpty())
        return;
    const IdList<Layer>& layers = trace().layers;
    if (const auto layer = std::ranges::find(layers, m_wantedLayer, &Layer::displayName); layer != layers.end())
        m_selection.select(Selected::ofLayer(trace(), LayerId(layer - layers.begin())));
}

} // namespace nnscope
