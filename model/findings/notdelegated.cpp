// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/findings/rules.h"
#include "model/text/format.h"
#include "model/trace/limits.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

QString describeOperators(const Undelegated& rest)
{
    constexpr qsizetype Named = 8;
    QStringList names;
    for (const FallbackNote& note : rest.operators)
        names << printable(note.reason.isEmpty() ? note.layerType : u"%1 (%2)"_s.arg(note.layerType, note.reason));
    if (names.size() > Named)
        names = names.first(Named) << u"and %1 more"_s.arg(formatCount(names.size() - Named));
    return names.isEmpty() ? u"Operators that the log does not name"_s : names.join(u", ");
}

QString describePartitions(const Undelegated& rest, std::int64_t delegated, const QString& runtime)
{
    if (rest.partitions > delegated && delegated > 0)
        return u" The model is cut into %1, of which %2 runs %3."_s.arg(countOf(rest.partitions, "partition"), runtime,
                                                                        formatCount(delegated));
    if (rest.partitions > delegated)
        return u" The model is cut into %1."_s.arg(countOf(rest.partitions, "partition"));
    return delegated > 0 ? u" %1 runs the rest in %2."_s.arg(runtime, countOf(delegated, "partition")) : QString();
}

} // namespace

std::optional<Finding> findNotDelegated(const Trace& trace, const std::vector<NetworkFacts>& networks)
{
    if (!trace.run.undelegated)
        return {};
    const Undelegated& rest = *trace.run.undelegated;
    const bool hasLayers = trace.has(Content::Layers);
    const std::int64_t delegated =
        rest.delegatedPartitions > 0 || !hasLayers ? rest.delegatedPartitions : std::ssize(trace.networks);
    Finding finding{
        .evidence = u"%1 stayed in %2."_s.arg(describeOperators(rest), rest.host)
            + describePartitions(rest, delegated, trace.run.runtime.name),
        .nextStep = trace.advice(Topic::DelegateMore),
    };

    Nanos covered = 0;
    for (const NetworkFacts& facts : networks)
        covered += facts.figures.time.typical();
    if (!rest.wholeInference) {
        finding.evidence +=
            u" The figures leave %1's part out, and the log does not time the whole model."_s.arg(rest.host);
    } else if (!hasLayers || networks.empty()) {
        finding.evidence += u" The log does not say how much of its %1 per inference that takes."_s.arg(
            formatDuration(*rest.wholeInference));
    } else {
        finding.evidence +=
            u" The figures cover about %1 of the logged %2 per inference (%3). The rest goes to those operators, to handing data over, and to printing the reports."_s
                .arg(formatDuration(covered), formatDuration(*rest.wholeInference),
                     formatPercent(std::min(ratioOf(covered, *rest.wholeInference), 1.0)));
        const auto runs = static_cast<double>(networks.front().figures.time.count);
        const double missing = runs * static_cast<double>(*rest.wholeInference - covered);
        finding.atStake = std::llround(std::clamp(missing, 0.0, static_cast<double>(limits::TotalDuration)));
    }
    return finding;
}

} // namespace nnscope
