// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/armnn/parser/report.h"
#include "model/trace/tracewriter.h"

namespace nnscope {

/// What writing the profiles of one report adds up.
struct ProfileTotals {
    Nanos nextFreeInstant = 0; ///< Where a profile without usable instants is placed.
    Nanos time = 0;
    std::int64_t impossibleValues = 0;
    std::int64_t zeroGpuTimers = 0;
};

/// Whether every event has a start that can be believed.
bool hasUsableInstants(const armnn::Profile& profile);

/// Adds one profile to a trace as a network, with a thread of its own because a report names none.
/// It uses up the profile's values.
class ProfileWriter {
public:
    /// `label` tells this network from the report's others, and is empty if there are none.
    ProfileWriter(TraceWriter& writer, armnn::Profile& profile, QString label, ProfileTotals& totals);

    void write();

private:
    struct KernelSlot {
        armnn::Series::Cursor durations;
        std::size_t position = 0; ///< In LayerDetails::kernels.
        Maybe<Index> name{};
        bool onGpu = false;
    };

    /// An event with the place reached in its values. Those that have run out are removed.
    struct Slot {
        armnn::Series::Cursor durations;
        armnn::Series::Cursor starts;
        Activity::Kind kind = Activity::RuntimeStep;
        Maybe<Index> name{};
        Maybe<WorkloadId> workload{};
        std::vector<KernelSlot> kernels;
        std::vector<Slot> children;
    };

    Slot stepSlot(armnn::Event& event, const QString& name);
    Slot workloadSlot(armnn::Event& event);
    void addKernels(armnn::Event& event, Slot& slot, Layer& layer);
    std::optional<Nanos> writePhase(armnn::Event& root, const QString& name);
    void writeInferences();

    /// `next` is where a span without a start goes. Placing one moves it past the span.
    std::optional<TimeRange> takeSpan(Slot& slot, Nanos next);
    void place(Slot& slot, TraceWriter::ActivityPlace where, Nanos& next);
    void placeChildren(Slot& slot, const TraceWriter::ActivityPlace& where, Nanos& next);
    void placeKernels(Slot& slot, TimeRange span, Maybe<ExecutionId> execution);
    std::optional<Nanos> checked(Nanos duration);
    LayerDetails& detailsOf(WorkloadId workload);

    TraceWriter& m_writer;
    armnn::Profile& m_profile;
    QString m_label;
    QStringList m_vendors;
    ProfileTotals& m_totals;
    NumberMap<const armnn::WorkloadDetails*> m_details;
    Maybe<NetworkId> m_network{};
    Maybe<Index> m_thread{};
    Maybe<InferenceId> m_inference{};
    std::size_t m_inferenceNumber = 0;
    Nanos m_gpuFreeAt = 0;
    bool m_isEstimated = false;
    bool m_hasGpuTimes = false;
    bool m_gpuWorkIsQueued = false;
};

} // namespace nnscope
