// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/armnn/parser/series.h"
#include "model/trace/limits.h"

#include <array>
#include <map>
#include <optional>
#include <string>
#include <utility>

/// What Arm NN's internal profiler prints, whichever form it was printed in. All text is UTF-8.
namespace nnscope::armnn {

constexpr std::size_t MaxNesting = 64;
constexpr std::size_t MaxEvents = 2'000'000; ///< In one profile, however many inferences it has.

struct KernelTimer {
    std::string name; ///< Without the timer's name and position.
    bool onGpu = false;
    Series durations;
};

/// Entry k of each series belongs to the k-th inference. A series may end early or hold Series::Missing.
struct Event {
    std::string name; ///< Without `_#N`.
    std::uint64_t number = 0; ///< The N, or a count like it where the form has none.
    std::optional<std::uint64_t> guid; ///< Of the workload.
    std::string device; ///< Only the text tables have it.
    Series durations;
    Series starts; ///< Empty unless every start and stop agrees with its duration.
    std::vector<KernelTimer> kernels;
    std::vector<Event> children; ///< In execution order.

    bool isWorkload() const { return name.ends_with("_Execute"); }
    bool holdsWorkloads() const { return name == "Execute" || name == "layer_measurements"; }
};

struct TensorDetails {
    std::string role;
    std::string dataType;
    std::string shape; ///< Such as `[1,8,8,4]`.
};

struct WorkloadDetails {
    std::optional<std::uint64_t> guid;
    std::vector<TensorDetails> tensors;
    std::vector<std::pair<std::string, std::string>> parameters; ///< Keys may repeat.
};

/// One print of one network's profiler.
struct Profile {
    Event optimisation;
    Event load;
    Event inference;
    std::vector<WorkloadDetails> details;
    bool fromTables = false;
    bool isCutShort = false;
    bool lacksWorkloads = false; ///< It is cut short before the last of them has ended.
    bool isExcerpt = false; ///< Its beginning is missing. So may the inferences' durations be.
    bool isAsync = false; ///< The inferences were not timed; each is the extent of its events.

    /// The event whose children are the workloads, or null.
    const Event* execute() const;

    /// For an excerpt that begins inside the inference: puts the workloads in one whose durations are Missing.
    void adoptWorkloads(std::vector<Event> workloads);
};

/// A row of an `Event Stats` table: all events of one name.
struct EventTotals {
    std::string name;
    std::int64_t count = 0;
    std::int64_t total = 0;
    std::int64_t min = 0;
    std::int64_t max = 0;
};

struct TotalsTable {
    std::vector<EventTotals> rows; ///< By name, which is not the order of execution.
    bool isWhole = false;
};

struct Fallback {
    std::string layerType;
    std::string backend;
    std::string reason;

    bool operator==(const Fallback&) const = default;
};

/// What Arm NN, its delegate for LiteRT and the tools around them log.
struct Log {
    std::string version; ///< Such as `v25.0.0`.
    std::vector<std::int64_t> optimisationTimes;
    std::vector<std::int64_t> loadTimes;
    std::vector<std::int64_t> executionTimes; ///< Arm NN's own, of whichever network ran.
    std::vector<std::int64_t> inferenceTimes; ///< The tool's, of the whole model.
    std::optional<std::int64_t> meanInference; ///< From a tool that gives only that.
    std::size_t runsOfMean = 0;
    std::vector<Fallback> fallbacks;
    bool wasRefusedConnection = false;
    std::optional<std::int64_t> connectionWait;

    bool hasOwnWording = false; ///< Any program may print an `Inference time`.
    bool isOfExecuteNetwork = false;
    bool isOfDelegate = false;
    bool isWhollyDelegated = false;
    bool hasSeenPrint = false;
    bool printsInInferences = false; ///< The tool timed an inference after a report had begun.
    std::map<std::string, std::string> refusals; ///< By operator, why a backend refused it. Another may have taken it.
    std::vector<std::string> notDelegated; ///< Operators.
    std::size_t partitions = 0; ///< The delegate's and the others. This and the next are 0 where unknown.
    std::size_t delegatedPartitions = 0;
};

enum class Oddity {
    CutShort,
    ForeignText, ///< Inside a profile.
    UnequalArrays, ///< Values that cannot be given to an inference were left out.
    ShiftedArrays, ///< Wall-clock values were taken back out of the kernel timers.
    UnknownUnit,
};

class Oddities {
public:
    struct Entry {
        std::int64_t count = 0;
        std::uint64_t firstLine = 0;
    };

    void note(Oddity oddity, std::uint64_t line, std::int64_t count = 1)
    {
        Entry& entry = m_entries[static_cast<std::size_t>(oddity)];
        if (entry.count == 0)
            entry.firstLine = line;
        entry.count += count;
    }
    const Entry& operator[](Oddity oddity) const { return m_entries[static_cast<std::size_t>(oddity)]; }

private:
    std::array<Entry, static_cast<std::size_t>(Oddity::UnknownUnit) + 1> m_entries;
};

/// Why a profile holds no inference, from the least telling to the most.
enum class Emptiness { NoProfile, NothingRecorded, NoInference, DetailsOnly, CutShort, EventStillOpen };

struct Report {
    std::vector<Profile> profiles; ///< The fullest print of each network that has inferences.
    std::vector<TotalsTable> totals; ///< Only where there are no profiles.
    Emptiness emptiness = Emptiness::NoProfile;
    Oddities oddities;
    Log log;
};

} // namespace nnscope::armnn
