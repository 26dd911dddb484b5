// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/compare/pairing.h"

#include "model/analysis/compare/networkmatch.h"
#include "model/analysis/compare/rungroups.h"
#include "model/analysis/compare/sharedmodel.h"
#include "model/base/error.h"
#include "model/text/format.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

void warnOfSet(QStringList& warnings, const RunSet& read, const RunSet& joined)
{
    const QString name = printable(read.middle().path());
    for (const Problem& problem : joined.trace()->problems) {
        if (std::ranges::count(read.trace()->problems, problem.kind, &Problem::kind) == 0)
            warnings << name + u": "_s + problem.message;
    }
    QStringList passedOver;
    for (const NetworkId network : joined.trace()->networks.ids()) {
        if (!isComparable(*joined.statistics(), network))
            passedOver << joined.trace()->networks[network].displayName;
    }
    if (!passedOver.isEmpty())
        warnings << u"%1: left out for lack of a complete inference: %2"_s.arg(name, passedOver.join(u", "_s));
}

/// Returns why the pair did not run the model, or else nothing.
QString shareModel(SetPair& pair, const ModelPtr& model, Pairing& pairing, const std::stop_token& stop,
                   const RunProgress& progress)
{
    const auto joined = [&](const RunSet& set, const RunSet& other) {
        return withModel(set.trace(), *other.trace(), model, set.middle().path());
    };
    std::pair traces(pair.before->trace(), pair.after->trace());
    QString refusal;
    try {
        if (model)
            traces = {joined(*pair.before, *pair.after), joined(*pair.after, *pair.before)};
    } catch (const Error& error) {
        refusal = error.message();
    }
    if (const QString notLent = lendModel(traces.first, traces.second); !notLent.isEmpty())
        pairing.modelRefusal = notLent;
    for (const auto& [set, trace] : {std::tie(pair.before, traces.first), std::tie(pair.after, traces.second)}) {
        const RunSetPtr read = set;
        if (trace != read->trace())
            set = read->joinedLike(trace, stop, progress);
        if (set)
            warnOfSet(pairing.warnings, *read, *set);
    }
    return refusal;
}

} // namespace

PairingPtr pairSides(const Side& before, const Side& after, const Coverage& coverage, const ModelPtr& model,
                     const std::stop_token& stop, const RunProgress& progress)
{
    auto pairing =
        std::make_shared<Pairing>(Pairing{measuredWith(before, coverage, stop), measuredWith(after, coverage, stop)});
    if (stop.stop_requested())
        return {};
    pairing->unused = pairing->before.notes.unused + pairing->after.notes.unused;
    pairing->unaccounted = pairing->before.notes.lost + pairing->after.notes.lost;

    QStringList refusals;
    for (const RunsOfModel& runs : runsByModel(*pairing)) {
        SetPair pair{RunSet::of(runs.before, coverage, stop), RunSet::of(runs.after, coverage, stop), runs.name};
        if (!stop.stop_requested())
            refusals << shareModel(pair, model, *pairing, stop, progress);
        if (stop.stop_requested())
            return {};
        pairing->pairs.push_back(std::move(pair));
    }
    if (!refusals.contains(QString()))
        throw Error(refusals.first());
    pairing->unused.removeDuplicates();
    pairing->warnings.removeDuplicates();
    return pairing;
}

} // namespace nnscope
