// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/armnn/parser/printchooser.h"

#include "model/formats/scanning.h"

#include <algorithm>
#include <set>
#include <tuple>

namespace nnscope::armnn {

namespace {

std::size_t workloadCount(const Profile& profile)
{
    const Event* execute = profile.execute();
    return execute ? execute->children.size() : 0;
}

/// Printing does not clear the profiler, so a later print of a network begins with all that an earlier one has.
bool areOfOneNetwork(const Profile& a, const Profile& b)
{
    if (!a.inference.durations.startsWith(b.inference.durations)
        && !b.inference.durations.startsWith(a.inference.durations))
        return false;
    const std::size_t common = std::min(workloadCount(a), workloadCount(b));
    if (workloadCount(a) != workloadCount(b) && !a.isCutShort && !b.isCutShort && !a.fromTables && !b.fromTables)
        return false;
    for (std::size_t i = 0; i < common; ++i) {
        const Event& first = a.execute()->children[i];
        const Event& second = b.execute()->children[i];
        if (first.name != second.name || (first.guid && second.guid && first.guid != second.guid))
            return false;
    }
    return true;
}

/// All layers matter more than the latest inferences, and the JSON says more than the tables.
auto fullness(const Profile& profile)
{
    return std::tuple(workloadCount(profile), profile.inference.durations.size(), !profile.fromTables,
                      !profile.isCutShort, !profile.isExcerpt);
}

Emptiness emptinessOf(const Profile& profile)
{
    if (profile.isCutShort)
        return Emptiness::CutShort;
    if (!profile.optimisation.durations.empty() || !profile.load.durations.empty())
        return Emptiness::NoInference;
    if (!profile.details.empty())
        return profile.inference.name.empty() ? Emptiness::DetailsOnly : Emptiness::NoInference;
    return Emptiness::NothingRecorded;
}

/// Later prints repeat the first duration of each workload. A table's excerpt begins at any, so only names can tell.
std::pair<std::string, std::int64_t> signatureOf(const Event& workload, bool byName)
{
    return {workload.name, byName ? Series::Missing : workload.durations.front()};
}

} // namespace

void PrintChooser::keep(Profile profile)
{
    if (profile.inference.durations.empty()) {
        if (!profile.isExcerpt)
            m_report.emptiness = std::max(m_report.emptiness, emptinessOf(profile));
        return;
    }
    const std::int64_t duration = profile.inference.durations.front();
    const std::int64_t start = profile.inference.starts.front();
    for (auto [entry, end] = m_byFirstInference.equal_range(duration); entry != end; ++entry) {
        Profile& earlier = m_report.profiles[entry->second];
        const std::int64_t earlierStart = earlier.inference.starts.front();
        const bool startsDiffer = start != earlierStart && start != Series::Missing && earlierStart != Series::Missing;
        if (startsDiffer || !areOfOneNetwork(earlier, profile))
            continue;
        if (fullness(profile) >= fullness(earlier))
            earlier = std::move(profile);
        return;
    }
    limits::check(m_report.profiles.size(), limits::Networks, "networks");
    m_report.profiles.push_back(std::move(profile));
    m_byFirstInference.emplace(duration, m_report.profiles.size() - 1);
}

void PrintChooser::keep(TotalsTable table)
{
    std::string names;
    for (const EventTotals& row : table.rows)
        names += row.name + '\n';
    if (!mentions(names, "_Execute\n"))
        return;
    limits::check(m_report.totals.size(), limits::Networks, "networks");
    const auto [entry, isNew] = m_totalsByNames.emplace(std::move(names), m_report.totals.size());
    (isNew ? m_report.totals.emplace_back() : m_report.totals[entry->second]) = std::move(table);
}

void PrintChooser::dropRepeats()
{
    std::set<std::pair<std::string, std::int64_t>> known;
    const bool hasExcerpts = std::ranges::any_of(m_report.profiles, &Profile::isExcerpt);
    for (const Profile& profile : m_report.profiles) {
        for (std::size_t i = 0; hasExcerpts && !profile.isExcerpt && i < workloadCount(profile); ++i) {
            for (const bool byName : {false, true})
                known.insert(signatureOf(profile.execute()->children[i], byName));
        }
    }
    std::erase_if(m_report.profiles, [&](const Profile& profile) {
        const auto isKnown = [&](const Event& each) { return known.contains(signatureOf(each, profile.fromTables)); };
        return profile.isExcerpt && !known.empty()
            && (!profile.execute() || std::ranges::all_of(profile.execute()->children, isKnown));
    });

    if (std::ranges::any_of(m_report.totals, &TotalsTable::isWhole)) {
        std::erase_if(m_report.totals, [](const TotalsTable& table) { return !table.isWhole; });
        std::erase_if(m_report.profiles, [](const Profile& each) { return each.isExcerpt && each.lacksWorkloads; });
    }
    if (!m_report.profiles.empty())
        m_report.totals.clear();
}

} // namespace nnscope::armnn
