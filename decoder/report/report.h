// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "series.h"

#include <array>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

/// What Arm NN's internal profiler prints, whichever form it was printed in. All text is UTF-8.
namespace nnscope::report {

constexpr std::size_t MaxNesting = 64;
constexpr std::size_t MaxProfiles = 10'000;
constexpr std::size_t MaxEvents = 2'000'000; ///< In one profile, however many inferences it has.

/// A report that is past a limit. The message is a sentence for the user.
class ReportError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Throws ReportError if there are `limit` things already.
void checkLimit(std::size_t count, std::size_t limit, const char* things);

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
    bool isAsync = false; ///< The inferences were not timed; each is the extent of its events.

    /// The event whose children are the workloads, or null.
    const Event* execute() const;
};

struct Fallback {
    std::string layerType;
    std::string backend;
    std::string reason;

    bool operator==(const Fallback&) const = default;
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
    Emptiness emptiness = Emptiness::NoProfile;
    Oddities oddities;

    // From the log around the profiles.
    std::string version; ///< Such as `v25.0.0`.
    std::vector<std::int64_t> optimisationTimes;
    std::vector<std::int64_t> loadTimes;
    std::vector<Fallback> fallbacks;
};

} // namespace nnscope::report
