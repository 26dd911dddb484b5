// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/armnn/capture/countercollector.h"

#include "model/formats/armnn/problems.h"
#include "model/text/format.h"

#include <cmath>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

QString shownText(const std::string& text)
{
    return printable(QString::fromStdString(text));
}

template <typename Record>
std::map<std::uint16_t, QString> namesByUid(const std::vector<Record>& records)
{
    std::map<std::uint16_t, QString> names;
    for (const Record& record : records)
        names[record.uid] = shownText(record.name);
    return names;
}

} // namespace

CounterCollector::CounterCollector(TraceWriter& writer, StreamClock& clock)
    : m_writer(writer)
    , m_clock(clock)
{
}

// The directory tells the same, but in 20.02 it can come after the first samples.
void CounterCollector::add(const decoder::StreamMetadata& metadata)
{
    m_sendsRunningTotals = m_sendsRunningTotals || metadata.softwareVersion == "Armnn 20.02";
}

void CounterCollector::add(const decoder::CounterDirectory& directory)
{
    m_sendsRunningTotals = directory.oldLayout;
    auto devices = namesByUid(directory.devices);
    auto sets = namesByUid(directory.counterSets);
    m_declared.clear();
    for (const decoder::Category& category : directory.categories) {
        const QString categoryName = shownText(category.name);
        for (const decoder::CounterRecord& record : category.counters) {
            const bool isUsable = std::abs(record.multiplier) > 1e-100 && std::abs(record.multiplier) < 1e100;
            m_declared[record.uid] = {
                std::max(record.uid, record.maxUid),
                {.name = shownText(record.name),
                 .category = categoryName,
                 .description = shownText(record.description),
                 .units = isUsable ? shownText(record.units) : u"raw"_s,
                 .device = devices[record.device != 0 ? record.device : category.device],
                 .counterSet = sets[record.counterSet != 0 ? record.counterSet : category.counterSet],
                 .multiplier = isUsable ? record.multiplier : 1,
                 .isDelta = record.counterClass == decoder::CounterRecord::Delta,
                 .isStep = record.interpolation == decoder::CounterRecord::Step}};
        }
    }
    for (const auto& [uid, declared] : m_declared)
        counterFor(uid);
}

void CounterCollector::add(const decoder::CounterCapture& capture)
{
    constexpr std::uint16_t BuiltInCounters = 5;
    const Nanos time = m_clock.timeOf(capture.timestamp);
    for (auto [uid, value] : capture.values) {
        const Index counter = counterFor(uid);
        if (m_sendsRunningTotals && uid < BuiltInCounters)
            value -=
                static_cast<std::uint32_t>(std::min<std::uint64_t>(value, m_writer.trace().counters[counter].rawTotal));
        m_writer.addSample(counter, time, value);
    }
}

void CounterCollector::describe(Trace& snapshot) const
{
    std::int64_t undeclared = 0;
    for (Counter& counter : snapshot.counters) {
        auto entry = m_declared.upper_bound(counter.uid);
        if (entry == m_declared.begin() || (--entry)->second.maxUid < counter.uid) {
            counter.name = u"Counter %1"_s.arg(counter.uid);
            undeclared += counter.samples.empty() ? 0 : 1;
            continue;
        }
        Counter described = entry->second.counter;
        described.uid = counter.uid;
        if (entry->second.maxUid > entry->first)
            described.core = counter.uid - entry->first;
        described.samples = counter.samples;
        described.summaries = std::move(counter.summaries);
        described.rawTotal = counter.rawTotal;
        described.longestGap = counter.longestGap;
        counter = std::move(described);
    }
    addProblem(snapshot.problems, {problem::UndeclaredCounters, undeclared});
}

Index CounterCollector::counterFor(std::uint16_t uid)
{
    if (uid >= m_byUid.size())
        m_byUid.resize(uid + 1U, std::nullopt);
    if (!m_byUid[uid]) {
        m_writer.trace().counters.push_back({.uid = uid});
        m_byUid[uid] = static_cast<Index>(m_writer.trace().counters.size() - 1);
    }
    return *m_byUid[uid];
}

} // namespace nnscope
