// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/armnn/join/reportjoin.h"

#include "model/base/error.h"
#include "model/formats/armnn/join/reportfacts.h"
#include "model/formats/armnn/problems.h"
#include "model/text/format.h"
#include "model/trace/trace.h"
#include <QHash>
#include <QSet>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// How a network of a report and one of a capture compare by the names of their layers.
struct ModelMatch {
    QHash<LayerId, LayerId> captureLayerOf; ///< By the report's layer.
    qsizetype common = 0;
    QStringList onlyInReport;
    QStringList onlyInCapture;

    bool isSameModel() const;
};

QStringList sortedNames(const QSet<QString>& names)
{
    QStringList list = names.values();
    list.sort();
    return list;
}

bool ModelMatch::isSameModel() const
{
    // The optimiser removes a few layers on some backends.
    return common > 0 && (onlyInReport.size() + onlyInCapture.size()) * 20 <= common;
}

/// Looks through what differs between backends and releases: fusions, copies, constants, inputs and outputs.
ModelMatch matchNames(const Trace& capture, NetworkId captureNetwork, const Trace& report, NetworkId reportNetwork)
{
    // A fused layer does the work of its last part. Twins pair off in order.
    QHash<QString, QList<LayerId>> captureLayers;
    QSet<QString> captured;
    QSet<QString> capturedOperators;
    for (const LayerId index : capture.networks[captureNetwork].layers) {
        const Layer& layer = capture.layers[index];
        if (layer.fullName.isEmpty() || layer.isBetweenBackends)
            continue;
        captureLayers[layer.parts.back().name].append(index);
        for (const LayerPart& part : layer.parts) {
            captured.insert(part.name);
            if (!layer.inputs.empty() && !layer.outputs.empty())
                capturedOperators.insert(part.name);
        }
    }

    ModelMatch match;
    QSet<QString> reported;
    QSet<QString> reportedOperators;
    for (const LayerId index : report.networks[reportNetwork].layers) {
        const Layer& layer = report.layers[index];
        if (layer.name.isEmpty())
            continue;
        if (QList<LayerId>& partners = captureLayers[layer.parts.back().name]; !partners.isEmpty())
            match.captureLayerOf.insert(index, partners.takeFirst());
        for (const LayerPart& part : layer.parts) {
            reported.insert(part.name);
            if (layer.role != LayerRole::Constant)
                reportedOperators.insert(part.name);
        }
    }
    match.onlyInReport = sortedNames(reportedOperators - captured);
    match.onlyInCapture = sortedNames(capturedOperators - reported);
    match.common = reportedOperators.size() - match.onlyInReport.size();
    return match;
}

QString someNames(const QStringList& names)
{
    return u"%1, such as \"%2\""_s.arg(countOf(names.size(), "layer"), printable(names.front()));
}

class Joiner {
public:
    explicit Joiner(const Trace& capture)
        : m_capture(capture)
        , m_writer(capture)
        , m_isTaken(capture.networks.size())
    {
    }

    TracePtr join(const std::vector<TracePtr>& reports)
    {
        // Twin networks have the same names, so those that times tell apart choose first.
        std::vector<std::vector<NetworkId>> otherRuns(reports.size());
        for (std::size_t input = 0; input < reports.size(); ++input) {
            for (NetworkId network{}; reports[input]->has(Content::Layers) && network < reports[input]->networks.size();
                 ++network) {
                if (!joinSameRun(*reports[input], network))
                    otherRuns[input].push_back(network);
            }
        }
        for (std::size_t input = 0; input < reports.size(); ++input)
            joinRest(*reports[input], otherRuns[input]);

        RunInfo& run = m_writer.trace().run;

        run.inputs.removeDuplicates();
        return m_writer.snapshot();
    }

private:
    void noteJoin(ReportJoin join)
    {
        std::vector<ReportJoin>& joins = m_writer.trace().run.reportJoins;
        if (std::ranges::count(joins, join) == 0)
            joins.push_back(join);
    }

    void joinRest(const Trace& report, const std::vector<NetworkId>& otherRuns)
    {
        QStringList mismatches;
        for (const NetworkId network : otherRuns) {
            if (!joinSameModel(report, network))
                mismatches.append(whatDiffers(report, network));
        }
        if (report.has(Content::Layers) && std::cmp_equal(mismatches.size(), report.networks.size()))
            throw Error(u"The report does not belong to this capture: "_s + mismatches.front() + u'.');

        Trace& joined = m_writer.trace();
        joined.run.inputs += report.run.inputs;
        joined.run.hasDetails |= report.run.hasDetails;
        addProblem(joined.problems, {problem::ReportNetworkNotJoined, mismatches.size(), {mismatches.value(0)}});
        if (!report.has(Content::Layers))
            lendLoadTimes(report);
        if (otherRuns.size() < report.networks.size()) {
            if (!report.run.tool.isEmpty())
                joined.run.tool = report.run.tool;
            if (!report.run.delegations.empty())
                joined.run.delegations = report.run.delegations;
            joined.run.hasLogOfStart |= report.run.hasLogOfStart;
            joined.run.printsInInferences |= report.run.printsInInferences;
            joined.run.fallbacks.insert(joined.run.fallbacks.end(), report.run.fallbacks.begin(),
                                        report.run.fallbacks.end());
            std::ranges::copy_if(report.problems, std::back_inserter(joined.problems),
                                 [](const Problem& problem) { return problem.severity() != Severity::Empty; });
        }
    }

    void lendLoadTimes(const Trace& log)
    {
        noteJoin(ReportJoin::Nothing);
        IdList<Network>& networks = m_writer.trace().networks;
        for (NetworkId id{}; networks.size() == log.networks.size() && id < networks.size(); ++id) {
            for (const auto time : {&Network::optimiseTime, &Network::loadTime}) {
                if (!(networks[id].*time))
                    networks[id].*time = log.networks[id].*time;
            }
        }
    }

    bool joinSameRun(const Trace& report, NetworkId network)
    {
        for (const NetworkId candidate : m_capture.networks.ids()) {
            auto match = m_isTaken[candidate] || !report.has(Content::Executions)
                ? std::nullopt
                : matchLayers(m_capture, candidate, report, network);
            if (match)
                matchInferences(m_capture, report, *match);
            if (!match || match->inferences.empty())
                continue;

            const bool coversCapture = lendRun(m_writer, m_capture, report, *match);
            m_isTaken[candidate] = true;
            noteJoin(match->byGuid ? ReportJoin::Guids : ReportJoin::Order);
            if (!coversCapture) {
                const std::int64_t count = m_capture.networks[candidate].tally.count - std::ssize(match->inferences);
                m_writer.trace().problems.push_back({problem::ReportLacksInferences, count});
            }
            return true;
        }
        return false;
    }

    bool joinSameModel(const Trace& report, NetworkId network)
    {
        for (const NetworkId candidate : m_capture.networks.ids()) {
            const ModelMatch match =
                m_isTaken[candidate] ? ModelMatch() : matchNames(m_capture, candidate, report, network);
            if (!match.isSameModel())
                continue;
            for (const auto& [reported, captured] : match.captureLayerOf.asKeyValueRange())
                lendDescription(report.layers[reported], m_writer.trace().layers[captured]);
            m_isTaken[candidate] = true;
            m_writer.trace().problems.emplace_back(problem::ReportOfAnotherRun);
            noteJoin(ReportJoin::NamesOnly);
            return true;
        }
        return false;
    }

    QString whatDiffers(const Trace& report, NetworkId network) const
    {
        std::optional<ModelMatch> closest;
        Maybe<NetworkId> closestNetwork{};
        for (const NetworkId candidate : m_capture.networks.ids()) {
            ModelMatch match = matchNames(m_capture, candidate, report, network);
            if (!m_isTaken[candidate] && (!closest || match.common > closest->common)) {
                closest = std::move(match);
                closestNetwork = candidate;
            }
        }
        if (!closest)
            return u"the capture has no network left to match it"_s;

        if (closest->common == 0 && closest->onlyInReport.isEmpty()) {
            if (matchLayers(m_capture, *closestNetwork, report, network))
                return u"its times are those of another run, and it has no layer names to match by"_s;
            return u"it has no layer names, and its %1 do not match the capture's %2 in order"_s.arg(
                countOf(std::ssize(report.networks[network].layers), "workload"),
                countOf(std::ssize(m_capture.networks[*closestNetwork].layers), "layer"));
        }
        QStringList differences;
        if (!closest->onlyInReport.isEmpty())
            differences.append(u"only the report has "_s + someNames(closest->onlyInReport));
        if (!closest->onlyInCapture.isEmpty())
            differences.append(u"only the capture has "_s + someNames(closest->onlyInCapture));
        return differences.join(u"; ");
    }

    const Trace& m_capture;
    TraceWriter m_writer;
    std::vector<bool> m_isTaken; ///< By the capture's network.
};

} // namespace

TracePtr joinReports(const Trace& capture, const std::vector<TracePtr>& reports)
{
    try {
        return Joiner(capture).join(reports);
    } catch (const std::bad_alloc&) {
        auto alone = std::make_shared<Trace>(capture);
        alone->problems.push_back({problem::OutOfMemory, 1, {u"join, so the other files are left out"_s}});
        return alone;
    }
}

} // namespace nnscope
