// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/compare/rungroups.h"

#include "model/base/error.h"
#include "model/formats/runfiles.h"
#include "model/text/format.h"

#include <QDir>
#include <QRegularExpression>

#include <map>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// Runs that are alike, and the side that they are from.
struct RunGroupOfSide {
    const Side* side = nullptr;
    std::vector<Run> runs;

    /// Its path in the folder without its own number, such as `detector-*` for `detector-3.json`.
    QString patternOf(const Run& run) const
    {
        static const QRegularExpression lastNumber(uR"(\d+(?=\D*$))"_s);
        return stemOfRunFile(QDir(QFileInfo(side->folder).absoluteFilePath())
                                 .relativeFilePath(QFileInfo(run.files.value(0)).absoluteFilePath()))
            .replace(lastNumber, u"*"_s);
    }

    QString pattern() const { return patternOf(runs.front()); }

    QString describe() const
    {
        const QString first = printable(runs.front().path());
        return runs.size() == 1 ? first : u"%1 and %2 like it"_s.arg(first, countOf(std::ssize(runs) - 1, "run"));
    }
};

using GroupPair = std::pair<RunGroupOfSide, RunGroupOfSide>;

std::vector<RunGroupOfSide> groupsOf(const Side& side)
{
    if (side.runs.front().digest.empty())
        throw Error(
            u"%1 has no complete inference to compare, apart from warm-up."_s.arg(printable(side.runs.front().path())));
    std::vector<RunGroupOfSide> groups;
    for (std::vector<Run>& runs : alikeAmong(side.runs))
        groups.push_back({&side, std::move(runs)});
    return groups;
}

double likenessOf(const RunGroupOfSide& before, const RunGroupOfSide& after)
{
    return before.runs.front().names.likenessTo(after.runs.front().names);
}

/// The likeliest pairs first. Takes them out of the two lists.
std::vector<GroupPair> takePairs(std::vector<RunGroupOfSide>& before, std::vector<RunGroupOfSide>& after)
{
    constexpr double WorthOfFileNames = 0.5;
    using Rank = std::tuple<double, std::size_t, bool>;
    std::multimap<Rank, std::pair<RunGroupOfSide*, RunGroupOfSide*>, std::greater<>> candidates;
    for (RunGroupOfSide& second : after) {
        for (RunGroupOfSide& first : before) {
            const double likeness =
                likenessOf(first, second) + (first.pattern() == second.pattern() ? WorthOfFileNames : 0);
            if (likeness >= LeastLikeness) {
                candidates.emplace(Rank(likeness, std::min(first.runs.size(), second.runs.size()),
                                        first.runs.front().isLike(second.runs.front())),
                                   std::pair(&first, &second));
            }
        }
    }
    // Two runtimes share no name, and their runs are still meant to be compared.
    if (candidates.empty())
        candidates.emplace(Rank(), std::pair(&before.front(), &after.front()));

    std::vector<GroupPair> pairs;
    for (const auto& candidate : candidates) {
        const auto [first, second] = candidate.second;
        if (first->side && second->side)
            pairs.emplace_back(std::exchange(*first, {}), std::exchange(*second, {}));
    }
    for (std::vector<RunGroupOfSide>* groups : {&before, &after})
        std::erase_if(*groups, [](const RunGroupOfSide& group) { return !group.side; });
    return pairs;
}

/// Parsers give the layers of different models the same names. Their runs part where both sides part in the same way.
template <typename Key>
std::vector<GroupPair> splitBy(const std::vector<GroupPair>& pairs, std::size_t fewestRuns, const Key& keyOf)
{
    std::vector<GroupPair> split;
    for (const GroupPair& pair : pairs) {
        std::map<QString, GroupPair> parts;
        for (const auto side : {&GroupPair::first, &GroupPair::second}) {
            const RunGroupOfSide& group = pair.*side;
            for (const Run& run : group.runs) {
                RunGroupOfSide& part = parts[keyOf(group, run)].*side;
                part.side = group.side;
                part.runs.push_back(run);
            }
        }
        const auto isOnBothSides = [&](const auto& part) {
            return std::min(part.second.first.runs.size(), part.second.second.runs.size()) >= fewestRuns;
        };
        if (std::ranges::all_of(parts, isOnBothSides))
            std::ranges::transform(parts, std::back_inserter(split), [](const auto& part) { return part.second; });
        else
            split.push_back(pair);
    }
    return split;
}

std::vector<GroupPair> splitByModel(const std::vector<GroupPair>& pairs)
{
    const auto tensorsOf = [](const RunGroupOfSide&, const Run& run) {
        QString key;
        for (const NetworkDigest& network : run.digest)
            key += QString::number(network.tensors) + u' ';
        return key;
    };
    // Files that each have a name of their own are more likely runs than models.
    return splitBy(splitBy(pairs, 1, tensorsOf), 2, std::mem_fn(&RunGroupOfSide::patternOf));
}

/// Runs after that only went another way, as when a layer fell back to the CPU, still have something to be held
/// against.
std::optional<RunGroupOfSide> baselineOfOdd(const RunGroupOfSide& odd, const std::vector<GroupPair>& pairs)
{
    constexpr double NearlyTheSame = 0.8;
    for (const auto& [before, after] : pairs) {
        const double likeness = likenessOf(before, odd);
        if (before.runs.front().input == odd.runs.front().input && likeness >= NearlyTheSame
            && after.pattern() == odd.pattern())
            return before;
    }
    return std::nullopt;
}

std::vector<GroupPair> pairGroups(Pairing& pairing)
{
    std::vector<RunGroupOfSide> before = groupsOf(pairing.before);
    std::vector<RunGroupOfSide> after = groupsOf(pairing.after);
    std::vector<GroupPair> pairs = splitByModel(takePairs(before, after));
    std::ranges::stable_sort(pairs, {}, [](const GroupPair& pair) {
        return std::pair(-std::ssize(pair.second.runs), pair.second.pattern());
    });
    const auto leaveOut = [&](const RunGroupOfSide& group, const QString& other) {
        const QString sentence =
            u"Not used: %1: unlike the other runs in layers, backends or kind of file, and with no partner %2."_s.arg(
                group.describe(), other);
        pairing.unused << sentence;
        pairing.unaccounted << sentence;
    };
    for (const RunGroupOfSide& group : before)
        leaveOut(group, u"after"_s);
    for (const RunGroupOfSide& group : after) {
        if (const std::optional<RunGroupOfSide> baseline = baselineOfOdd(group, pairs)) {
            pairs.emplace_back(*baseline, group);
            pairing.unaccounted << u"Unlike the other runs after, in layers or backends: %1."_s.arg(group.describe());
        } else {
            leaveOut(group, u"before"_s);
        }
    }
    return pairs;
}

QString nameOfGroup(const RunGroupOfSide& group, const std::vector<GroupPair>& pairs)
{
    const auto patternAfter = [](const GroupPair& pair) { return pair.second.pattern(); };
    if (group.runs.size() == 1)
        return group.runs.front().title;
    if (std::ranges::count(pairs, group.pattern(), patternAfter) == 1)
        return printable(group.pattern());
    return u"%1 and %2 more"_s.arg(group.runs.front().title, formatCount(std::ssize(group.runs) - 1));
}

} // namespace

std::vector<RunsOfModel> runsByModel(Pairing& pairing)
{
    const std::vector<GroupPair> pairs = pairGroups(pairing);
    std::vector<RunsOfModel> models;
    models.reserve(pairs.size());
    for (const auto& [before, after] : pairs)
        models.push_back({before.runs, after.runs, pairs.size() > 1 ? nameOfGroup(after, pairs) : QString()});
    return models;
}

} // namespace nnscope
