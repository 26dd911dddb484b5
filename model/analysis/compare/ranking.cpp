// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/compare/ranking.h"

#include "model/analysis/compare/explanation.h"
#include "model/analysis/compare/networkmatch.h"
#include "model/analysis/parts.h"
#include "model/base/error.h"
#include "model/base/ratio.h"
#include "model/formats/formats.h"
#include "model/formats/inputs.h"
#include "model/formats/runfiles.h"
#include "model/text/format.h"

#include <QDir>

#include <numeric>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// A backend with less of the time is not worth naming.
constexpr double LeastShareOfBackend = 0.005;

/// Whichever turns out fastest, any two may be set against each other.
double pairsAmong(std::size_t sides)
{
    return std::max(static_cast<double>(sides * (sides - 1)) / 2, 1.0);
}

Nanos typicalOfRuns(std::vector<Nanos> times)
{
    std::ranges::sort(times);
    const std::int64_t trimmed = trimmedFrom(std::ssize(times));
    return meanOf(std::accumulate(times.begin() + trimmed, times.end() - trimmed, Nanos(0)),
                  std::ssize(times) - 2 * trimmed);
}

/// Unset if the runs show no spread. As in a comparison, it holds the change of the typical times.
std::optional<ChangeInterval> intervalBehind(const std::vector<Nanos>& leader, const std::vector<Nanos>& other,
                                             double tests)
{
    LogTimes first;
    LogTimes second;
    std::ranges::transform(leader, std::back_inserter(first), logOfTime);
    std::ranges::transform(other, std::back_inserter(second), logOfTime);
    std::optional<ChangeInterval> interval = changeBetween(first, second, tests, LeastSpreadOfRuns);
    if (interval)
        interval->widenTo(ratioOf(typicalOfRuns(other), std::max<Nanos>(typicalOfRuns(leader), 1)) - 1);
    return interval;
}

/// The other's typical time is no shorter, so it is never called faster.
Verdict::Kind asRanked(Verdict::Kind kind)
{
    return kind == Verdict::Faster ? Verdict::Inconclusive : kind;
}

Verdict::Kind verdictBehind(const ChangeInterval& interval)
{
    return asRanked(verdictByClock(interval, GateLimits().tolerance()));
}

std::vector<NetworkId> outerNetworks(const Statistics& statistics)
{
    std::vector<NetworkId> networks;
    for (const NetworkId id : statistics.networks.ids()) {
        if (isComparable(statistics, id) && !statistics.trace->isInner(id))
            networks.push_back(id);
    }
    return networks;
}

/// A side while it is being ranked.
struct Contender {
    RankedSide row;
    RunSetPtr runs{};
    std::vector<Nanos> times{};
};

Side readSideToRank(const QString& path, const Coverage& coverage, const std::stop_token& stop)
{
    if (path != u"-" && QFileInfo(path).isDir())
        return readSide(path, coverage, stop);
    Side side = measuredWith({readInputs({path}, stop), titleOfInputs({path}), {}, {path}}, coverage, stop);
    for (const Problem& problem : side.trace->problems)
        side.notes.problems << printable(path) + u": "_s + problem.message;
    if (!side.runs.empty() && side.runs.front().digest.empty())
        throw Error(u"%1 has no complete inference to compare, apart from warm-up."_s.arg(path));
    return side;
}

std::vector<std::pair<QString, double>> backendsOf(const Statistics& statistics)
{
    const Trace& trace = *statistics.trace;
    std::vector<LayerId> operators;
    Nanos all = 0;
    for (const NetworkId network : outerNetworks(statistics)) {
        for (const LayerId id : trace.networks[network].layers) {
            if (trace.layers[id].role != LayerRole::Operator || trace.layers[id].backend.isEmpty())
                continue;
            operators.push_back(id);
            all += statistics.layers[id].time.typical;
        }
    }
    std::vector<std::pair<QString, double>> backends;
    for (const TimePart& part : partsOf(statistics, operators, GroupBy::Backend)) {
        if (all > 0 && ratioOf(part.time, all) >= LeastShareOfBackend)
            backends.emplace_back(part.name, ratioOf(part.time, all));
    }
    return backends;
}

/// Such as `ran on X`, if the side's name or its log tells of another wish.
QString describeUnmetWish(const RankedSide& row, const Trace& trace)
{
    for (const Delegation& delegation : trace.run.delegations) {
        if (delegation.taken == Delegation::Nothing && delegation.isAccelerator)
            return u"the %1 delegate took nothing"_s.arg(printable(delegation.delegate));
    }
    const QStringList wished = backendsMeantBy(configurationNamed(row.side.title).backend);
    QStringList others;
    for (const auto& [name, share] : row.backends) {
        if (!wished.contains(name))
            others << name;
    }
    if (wished.isEmpty() || (others.isEmpty() && !row.backends.empty()))
        return {};
    if (others.isEmpty())
        return u"where it ran is not known"_s;
    return (others.size() == std::ssize(row.backends) ? u"ran on "_s : u"partly on "_s) + listedWithAnd(others);
}

QStringList limitsOfFigure(const Statistics& statistics)
{
    const std::vector<NetworkId> networks = outerNetworks(statistics);
    QStringList remarks;
    if (networks.size() > 1)
        remarks << u"It is the sum of %1, without what ran between them."_s.arg(
            countOf(std::ssize(networks), "network"));
    if (std::ranges::any_of(networks, [&](NetworkId id) { return statistics.isCold(id); }))
        remarks << u"It is a first inference, with its one-off work."_s;
    if (std::ranges::any_of(networks, [&](NetworkId id) { return statistics.networks[id].estimated; }))
        remarks << u"It is estimated."_s;
    if (statistics.trace->run.isEmulated())
        remarks << u"It ran under emulation."_s;
    if (findProblem(statistics.trace->problems, Severity::Loss))
        remarks << u"It lost data."_s;
    if (findProblem(statistics.trace->problems, Severity::Stop))
        remarks << u"It was not read to its end."_s;
    return remarks;
}

/// False if stopped. Throws Error.
bool measureContender(Contender& contender, const Coverage& coverage, const std::stop_token& stop)
{
    RankedSide& row = contender.row;
    row.side = readSideToRank(row.path, coverage, stop);
    if (stop.stop_requested())
        return false;
    const std::vector<Run> alike = alikeAmong(row.side.runs).front();
    contender.runs = RunSet::of(alike, coverage, stop);
    if (!contender.runs)
        return false;
    const Statistics& statistics = *contender.runs->statistics();
    const std::vector<NetworkId> networks = outerNetworks(statistics);
    for (const Run& run : contender.runs->runs()) {
        Nanos& time = contender.times.emplace_back(0);
        for (const NetworkId network : networks)
            time += contender.runs->wholeIn(run, network).typical;
    }
    row.runs = std::ssize(alike);
    row.middleRun = contender.runs->middle().files;
    row.typical = typicalOfRuns(contender.times);
    row.backends = backendsOf(statistics);
    row.remarks += row.side.notes.lost + limitsOfFigure(statistics);
    if (const std::int64_t others = std::ssize(row.side.runs) - row.runs; others > 0)
        row.remarks << u"It leaves out %1 with other layers or backends."_s.arg(countOf(others, "run"));
    if (networks.size() == 1)
        row.unevenness = statistics.describeUnevenness(networks.front());
    row.unmetWish = describeUnmetWish(row, *statistics.trace);
    return true;
}

/// Sides of one name are told apart by as few of their folders as it takes, since a ranking is shared.
QStringList titlesOfSides(const QStringList& paths)
{
    QStringList titles;
    QStringList whole;
    for (const QString& path : paths) {
        titles << titleOfInputs({path});
        whole << printable(QDir::cleanPath(path));
    }
    for (int parts = 2; QStringList(titles).removeDuplicates() > QStringList(whole).removeDuplicates(); ++parts)
        std::ranges::transform(whole, titles.begin(), [&](const QString& path) { return path.section(u'/', -parts); });
    return titles;
}

class Ranker {
public:
    Ranker(const Coverage& coverage, ModelPtr model, std::stop_token stop, std::size_t sides)
        : m_coverage(coverage)
        , m_model(std::move(model))
        , m_stop(std::move(stop))
        , m_tests(pairsAmong(sides))
    {
    }

    /// They are in order. A side ties with the first of a place unless it is shown to be slower than that.
    void place(std::vector<Contender>& all) const
    {
        const Contender& fastest = all.front();
        const Contender* leader = &fastest;
        all.front().row.place = 1;
        for (int position = 1; Contender & each : std::span(all).subspan(1)) {
            RankedSide& row = each.row;
            ++position;
            row.behind = ratioOf(row.typical, std::max<Nanos>(fastest.row.typical, 1)) - 1;
            const Judgement judged = judge(fastest, each);
            row.interval = judged.interval;
            row.verdict = judged.verdict;
            if (row.verdict == Verdict::Slower)
                explainDifference(judged.comparison ? judged.comparison : compare(fastest.row.side, row.side), row);
            const bool isBehind = (leader == &fastest ? row.verdict : judge(*leader, each).verdict) == Verdict::Slower;
            row.place = isBehind ? position : leader->row.place;
            leader = isBehind ? &each : leader;
        }
    }

private:
    struct Judgement {
        Verdict::Kind verdict;
        std::optional<ChangeInterval> interval{};
        ComparisonPtr comparison{}; ///< Made only where there is no interval to judge by.
    };

    ComparisonPtr compare(const Side& before, const Side& after) const
    {
        return compareSides(pairSides(before, after, m_coverage, m_model, m_stop), {}, {}, m_stop);
    }

    Judgement judge(const Contender& leader, const Contender& other) const
    {
        if (const std::optional<ChangeInterval> interval = intervalBehind(leader.times, other.times, m_tests))
            return {.verdict = verdictBehind(*interval), .interval = interval};
        const ComparisonPtr comparison = compare(leader.row.side, other.row.side);
        // A subgraph is a part of what is ranked, and its change says nothing of the whole.
        const NetworkComparison* worst = comparison ? comparison->worst() : nullptr;
        const bool isOfPart = worst && worst->runs.after->trace()->isInner(*worst->networks.after);
        return {.verdict = comparison && !isOfPart ? asRanked(comparison->verdict.kind) : Verdict::Inconclusive,
                .comparison = comparison};
    }

    static void explainDifference(const ComparisonPtr& comparison, RankedSide& row)
    {
        if (!comparison || comparison->sides->pairs.size() > 1)
            return;
        // The parts must be of the very difference that is shown, and not of one network among several.
        for (const NetworkComparison& network : comparison->networks) {
            if (network.isMatched() && std::abs(network.after.typical - row.typical) <= row.typical / 100) {
                if (network.relation != Relation::SameLayers || network.runs.after->trace()->has(Content::Details))
                    row.kinds = kindsOf(network);
                row.blocks = blocksOf(network);
            }
        }
    }

    Coverage m_coverage;
    ModelPtr m_model;
    std::stop_token m_stop;
    double m_tests;
};

QStringList notesOn(const std::vector<RankedSide>& sides)
{
    QStringList notes;
    const auto hasInterval = [](const RankedSide& row) { return row.interval.has_value(); };
    if (std::ranges::any_of(sides, hasInterval)) {
        notes << u"The intervals have %1% confidence, all together."_s.arg(std::round(100 - 200 * IntervalRisk));
        if (std::ranges::count(sides, Verdict::Inconclusive, &RankedSide::verdict) > 0)
            notes.last() +=
                u" Some are too wide to settle the order; more runs or a quieter device would narrow them."_s;
    } else if (sides.size() > 1 && sides[1].isRanked()) {
        notes << u"One run a side cannot show the noise between runs. Folders of several runs give intervals."_s;
    }
    for (const RankedSide& row : sides) {
        if (!row.unevenness.isEmpty())
            notes << u"The typical inference of %1 is %2."_s.arg(row.title, row.unevenness);
    }
    if (std::ranges::any_of(sides, [](const RankedSide& row) {
            return row.isRanked() && configurationNamed(row.side.title).mayChangeResults();
        }))
        notes << AccuracyNote;
    return notes;
}

} // namespace

QString Ranking::headline() const
{
    constexpr qsizetype MostNamed = 3;
    const RankedSide& fastest = sides.front();
    const auto next = std::ranges::find_if(sides, [](const RankedSide& row) { return row.place != 1; });
    QStringList first;
    std::ranges::transform(sides.begin(), next, std::back_inserter(first), &RankedSide::label);
    const QString time = formatDuration(fastest.typical);
    const bool hasNext = next != sides.end() && next->isRanked();
    const QString behind = !hasNext ? QString()
        : next->behind < 1          ? u" %1 takes %2 longer."_s.arg(next->label(), formatPercent(next->behind))
                           : u" %1 takes %2 times as long."_s.arg(next->label(), formatFigure(next->behind + 1));
    if (first.size() == 1)
        return (hasNext ? u"%1 is the fastest, at %2."_s : u"Only %1 has a result: %2."_s).arg(fastest.label(), time)
            + behind;

    const QString names = first.size() > MostNamed
        ? u"%1 and %2 others"_s.arg(fastest.label(), formatCount(first.size() - 1))
        : listedWithAnd(first);
    const auto isOpen = [](const RankedSide& row) { return row.verdict == Verdict::Inconclusive; };
    const auto isUnjudged = [&](const RankedSide& row) { return isOpen(row) && !row.interval; };
    if (std::any_of(sides.begin(), next, isUnjudged))
        return u"One run each cannot tell %1 apart."_s.arg(names) + behind;
    const QString slowest = formatDuration(std::prev(next)->typical);
    return u"%1 tie%2, at %3."_s.arg(names,
                                     std::any_of(sides.begin(), next, isOpen) ? u" within the noise"_s : QString(),
                                     slowest == time ? time : time + u" to "_s + slowest)
        + behind;
}

QStringList sidesToRank(const QStringList& paths)
{
    if (paths.size() == 1) {
        const QStringList configurations = configurationsIn(paths.first());
        return configurations.size() > 1 ? configurations : QStringList();
    }
    int recordings = 0;
    bool hasFolder = false;
    for (const QString& path : paths) {
        const std::optional<Format::Rank> rank = rankOfFile(path);
        if (rank >= Format::Graph || (!rank && !QFileInfo(path).isDir()))
            return {};
        hasFolder |= !rank;
        recordings += rank == Format::Recording ? 1 : 0;
    }
    return paths.size() > 2 && (hasFolder || recordings != 1) ? paths : QStringList();
}

RankingPtr readRanking(const QStringList& paths, const Coverage& coverage, const ModelPtr& model,
                       const std::stop_token& stop, const RunProgress& progress)
{
    if (paths.size() > MostConfigurations)
        throw Error(u"At most %1 can be ranked. A trend follows any number of runs."_s.arg(
            countOf(MostConfigurations, "side")));
    auto ranking = std::make_shared<Ranking>();
    const QStringList titles = titlesOfSides(paths);
    std::vector<Contender> ranked;
    std::vector<RankedSide> failed;
    for (qsizetype place = 0; place < paths.size(); ++place) {
        const QString& path = paths[place];
        if (progress)
            progress(place, paths.size() + 1);
        if (path != u"-" && !QFileInfo::exists(path))
            throw Error(u"%1 does not exist."_s.arg(path));
        Contender contender{{.path = path, .side = {}, .title = titles[place], .remarks = failedRunsIn(path)}};
        try {
            if (!measureContender(contender, coverage, stop))
                return {};
            const RunNotes& notes = contender.row.side.notes;
            ranking->warnings += notes.problems + notes.unused;
            ranked.push_back(std::move(contender));
        } catch (const Error& error) {
            QString message = printable(error.message());
            if (path.contains(u'/'))
                message.replace(printable(path), titles[place]);
            const QStringList& causes = contender.row.remarks;
            failed.push_back({.path = path,
                              .side = {},
                              .title = titles[place],
                              .remarks = causes.isEmpty() ? QStringList(message) : causes});
        }
    }
    if (ranked.empty()) {
        QStringList causes;
        for (const RankedSide& row : failed)
            causes << row.label() + u": "_s + row.remarks.join(u' ');
        throw Error(u"No side has a run to rank. "_s + causes.join(u' '));
    }
    std::ranges::stable_sort(ranked, {}, [](const Contender& each) { return each.row.typical; });
    Ranker(coverage, model, stop, ranked.size()).place(ranked);
    if (progress)
        progress(paths.size() + 1, paths.size() + 1);
    for (Contender& each : ranked)
        ranking->sides.push_back(std::move(each.row));
    ranking->sides.insert(ranking->sides.end(), failed.begin(), failed.end());
    ranking->notes = notesOn(ranking->sides);
    return stop.stop_requested() ? nullptr : ranking;
}

Nanos timeToRank(const Statistics& statistics)
{
    Nanos time = 0;
    for (const NetworkId network : outerNetworks(statistics))
        time += statistics.networks[network].time.typical;
    return time;
}

bool isRankingDecided(std::vector<std::vector<Nanos>> timesBySide, int looks)
{
    std::ranges::sort(timesBySide, {}, typicalOfRuns);
    for (std::size_t leader = 0, side = 1; side < timesBySide.size(); ++side) {
        const std::optional<ChangeInterval> interval =
            intervalBehind(timesBySide[leader], timesBySide[side], pairsAmong(timesBySide.size()) * looks);
        const Verdict::Kind verdict = interval ? verdictBehind(*interval) : Verdict::Inconclusive;
        if (verdict == Verdict::Inconclusive)
            return false;
        leader = verdict == Verdict::Slower ? side : leader;
    }
    return true;
}

} // namespace nnscope
